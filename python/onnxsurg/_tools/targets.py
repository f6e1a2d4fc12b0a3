"""Why a runtime would refuse a model, and the repair."""

from __future__ import annotations

from .. import _capi as c
from .._library import options
from .._model import InputShapes, Model
from .._report import Report
from . import AnyModel, Names, transform, with_input_shapes


def check(
    model: AnyModel,
    target: str = "onnx",
    *,
    plugins: Names = (),
    input_shapes: InputShapes | None = None,
) -> Report:
    """Finds all that `target`, such as "ort" or "trt8.4", would refuse or misread.

    `plugins` names the ops that you supply to the runtime yourself.
    """
    checked = with_input_shapes(model, input_shapes)
    return checked._tool(c.check, target, options(c.CheckOptions, plugins=plugins))


@transform
def fix(
    model: Model,
    target: str = "onnx",
    *,
    plugins: Names = (),
    enable: Names = (),
    skip: Names = (),
    input_shapes: InputShapes | None = None,
) -> None:
    """Makes each exact repair that `target` calls for. Errors that remain raise a FindingWarning.

    `enable` names opt-in repairs, which may change results or the interface.
    """
    model.set_input_shapes(input_shapes)
    model._tool(c.fix, target, options(c.FixOptions, plugins=plugins, enable=enable, skip=skip))

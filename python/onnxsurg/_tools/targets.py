"""Why a runtime would refuse a model, and the repair."""

from __future__ import annotations

import ctypes
import warnings
from collections.abc import Mapping
from dataclasses import dataclass

from .. import _capi as c
from .._library import array, decode, options, to_c
from .._model import InputShapes, Model, PathLike
from .._report import Report
from . import AnyModel, Names, transform, with_input_shapes


@dataclass(frozen=True)
class Target:
    """A runtime at one release."""

    name: str
    title: str
    opset: int  # The highest of the default domain.
    aliases: tuple[str, ...]
    is_nearest: bool  # It stands in for the release that was named, which is not known.


def targets(name: str | None = None, *, target_file: PathLike | None = None) -> list[Target]:
    """The built-in targets, those of your own file, or only the one that `name` stands for."""
    found = c.targets_list(options(c.TargetsOptions, target=name, target_file=target_file))
    try:
        infos = [c.targets_at(found, index).contents for index in range(c.targets_count(found))]
        return [
            Target(
                decode(info.name),
                decode(info.title),
                info.opset,
                tuple(map(decode, info.aliases[: info.alias_count])),
                info.is_nearest,
            )
            for info in infos
        ]
    finally:
        c.targets_free(found)


def warn_if_nearest(name: str | None, target_file: PathLike | None) -> None:
    for target in targets(name, target_file=target_file) if name else ():
        if target.is_nearest:
            warnings.warn(
                f"{name} is not a known release, and is read as {target.name}", stacklevel=3
            )


def check(
    model: AnyModel,
    target: str | None = None,
    *,
    target_file: PathLike | None = None,
    plugins: Names = (),
    ignore: Names = (),
    input_shapes: InputShapes | None = None,
) -> Report:
    """Finds all that `target`, such as "ort" or "trt8.4", would refuse or misread.

    The default is the target of your own `target_file`, or else "onnx". `plugins` names the ops
    that you supply to the runtime yourself, and `ignore` the rules whose findings are left out.
    """
    warn_if_nearest(target, target_file)
    checked = with_input_shapes(model, input_shapes)
    chosen = options(c.CheckOptions, target_file=target_file, plugins=plugins, ignore=ignore)
    return checked._tool(c.check, target, chosen)


@transform
def fix(
    model: Model,
    target: str | None = None,
    *,
    target_file: PathLike | None = None,
    plugins: Names = (),
    enable: Names = (),
    skip: Names = (),
    counts: Mapping[str, int] | None = None,
    input_shapes: InputShapes | None = None,
) -> None:
    """Makes each exact repair that `target` calls for. Errors that remain raise a FindingWarning.

    `enable` names opt-in repairs, which may change results or the interface. `counts` states, by
    the node's name, how many elements a NonZero or NonMaxSuppression always finds.
    """
    stated = [
        c.NodeCount(to_c(ctypes.c_char_p, node), to_c(ctypes.c_int64, count))
        for node, count in (counts or {}).items()
    ]
    warn_if_nearest(target, target_file)
    model.set_input_shapes(input_shapes)
    chosen = options(
        c.FixOptions,
        target_file=target_file,
        plugins=plugins,
        enable=enable,
        skip=skip,
        counts=array(c.NodeCount, stated),
    )
    model._tool(c.fix, target, chosen)

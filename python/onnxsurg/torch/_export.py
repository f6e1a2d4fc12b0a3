"""torch.onnx.export, followed by the repair for a target."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import IO, Any

import torch

from .._model import Model, load
from .._tools import Names
from .._tools.targets import check, fix
from ._bools import traceable_bools


def _load_from_one_data_file(path: str) -> Model:
    """A model holds a few files open, and so outlives their folder; but not a file per weight."""
    folder = os.path.dirname(path)
    if len(os.listdir(folder)) <= 2:
        return load(path)
    joined = os.path.join(tempfile.mkdtemp(dir=folder), "joined.onnx")
    with load(path) as scattered:
        scattered.save(joined, external_data=True)
    return load(joined)


def export(
    model: Any,
    args: Any = (),
    f: str | os.PathLike[str] | IO[bytes] | None = None,
    *torch_args: Any,
    target: str = "onnx",
    plugins: Names = (),
    enable: Names = (),
    skip: Names = (),
    **torch_kwargs: Any,
) -> Model:
    """Exports with either of torch's exporters, repairs the result for `target`, and saves it.

    `target`, `plugins`, `enable` and `skip` are those of `onnxsurg.fix`; all else goes to
    `torch.onnx.export`. `f` is a path, a binary file, or None to save nothing. The result's
    `report` has the changes and what is left. Errors that are left raise a FindingWarning, and
    the file is still written. If the export fails, `f` is not touched.
    """
    check(Model(), target)  # An export may take minutes, so a misspelt target should fail first.

    # Beside the result there is room for a large model, which the system's folder may lack.
    folder = Path(f).parent if isinstance(f, (str, os.PathLike)) else None
    with tempfile.TemporaryDirectory(prefix=".onnxsurg-", dir=folder) as scratch:
        path = os.path.join(scratch, "exported.onnx")
        with traceable_bools():
            torch.onnx.export(model, args, path, *torch_args, **torch_kwargs)
        result = _load_from_one_data_file(path)

    fix(result, target, plugins=plugins, enable=enable, skip=skip)
    if isinstance(f, (str, os.PathLike)):
        result.save(f)
    elif f is not None:
        f.write(result.to_bytes())
    return result

"""Runs a model in onnxruntime, with its optimiser off so that it cannot repair or hide anything."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._data import numpy_dtype
from .._errors import Error
from .._model import Model

Feed = Mapping[str, Any]


class VerifyError(Error):
    """The models cannot be compared."""


class RuntimeRefusal(Exception):
    """onnxruntime would not load or run a model. Its own exceptions share no base."""


def _refusal(error: Exception) -> RuntimeRefusal:
    return RuntimeRefusal(" ".join(str(error).split()))


class Runner:
    def __init__(self, model: Model) -> None:
        import tempfile

        import onnxruntime as runtime

        settings = runtime.SessionOptions()
        settings.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
        settings.log_severity_level = 4

        # The session may map the weights, so the folder lives as long.
        self._folder = tempfile.TemporaryDirectory(prefix="onnxsurg-")
        path = Path(self._folder.name) / "model.onnx"
        model.save(path)
        try:
            self._session = runtime.InferenceSession(str(path), settings, ["CPUExecutionProvider"])
        except Exception as error:
            self.close()
            raise _refusal(error) from None
        self._dtypes = {tensor.name: tensor.type.dtype for tensor in model.inputs if tensor.type}

    def run(self, feed: Feed) -> dict[str, Any]:
        """Arrays are cast to the types of the inputs."""
        cast = {
            name: value.astype(numpy_dtype(self._dtypes[name]), copy=False)
            if hasattr(value, "astype") and self._dtypes.get(name)
            else value
            for name, value in feed.items()
        }
        try:
            values = self._session.run(None, cast)
        except Exception as error:
            raise _refusal(error) from None
        return dict(zip((output.name for output in self._session.get_outputs()), values))

    def close(self) -> None:
        self._session = None
        self._folder.cleanup()

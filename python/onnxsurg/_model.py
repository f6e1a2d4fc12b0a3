"""A model: loading, saving, and what belongs to it as a whole."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, Union

from . import _capi as c
from ._data import take_buffer
from ._graph import Function, Graph, Opsets, Ports
from ._handle import Annotated, View, Walk
from ._library import encode, options
from ._native import Callbacks, NativeModel, Progress
from ._node import Node
from ._report import Report, take_report
from ._tensor import Tensor
from ._types import Dim

if TYPE_CHECKING:
    import onnx

PathLike = Union[str, "os.PathLike[str]"]
Source = Union[PathLike, bytes, bytearray, memoryview, "onnx.ModelProto"]
Format = Literal["binary", "text"]

# "x:1,3,224,224", or {"x": [1, 3, 224, 224]}.
InputShapes = Union[str, Mapping[str, Sequence[Dim]]]


class Model(Annotated):
    """Make one with onnxsurg.load(), or from nothing with Model(opset)."""

    def __init__(self, opset: int = 17) -> None:
        self._adopt(NativeModel(c.model_new(opset, None)))

    def _adopt(self, native: NativeModel) -> Model:
        self._native = native
        self._id = native.call(c.model_id)
        self.report = Report()
        """What the last tool found and changed."""
        return self

    @classmethod
    def _of(cls, pointer: int, owned: bool = True) -> Model:
        return cls.__new__(cls)._adopt(NativeModel(pointer, owned))

    @classmethod
    @contextmanager
    def _lent(cls, pointer: int) -> Iterator[Model]:
        """A model that a callback may read until it returns."""
        model = cls._of(pointer, owned=False)
        try:
            yield model
        finally:
            model._native.forget()

    def _tool(self, function: Any, *arguments: Any) -> Report:
        """Runs a function whose last argument gives a report."""
        self.report = take_report(self._native.run(function, *arguments), self)
        return self.report

    @classmethod
    def from_text(cls, text: str) -> Model:
        """From ONNX's text syntax."""
        return load(encode(text))

    def save(
        self, path: PathLike, *, external_data: bool | None = None, format: Format | None = None
    ) -> None:
        """Weights stay inside or beside the model as they were, unless `external_data` says."""
        layouts = {None: c.Layout.AUTOMATIC, False: c.Layout.SINGLE_FILE, True: c.Layout.EXTERNAL}
        formats = {None: c.Format.AUTOMATIC, "binary": c.Format.BINARY, "text": c.Format.TEXT}
        chosen = options(c.SaveOptions, layout=layouts[external_data], format=formats[format])
        self._native.run(c.model_save, path, chosen)

    def to_bytes(self) -> bytes:
        return take_buffer(self._native.run(c.model_save_memory, None))

    def to_proto(self) -> onnx.ModelProto:
        import onnx

        return onnx.load_model_from_string(self.to_bytes())

    def copy(self) -> Model:
        """An independent model. Weights are shared, so it is cheap."""
        return Model._of(self._native.call(c.model_clone))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Model:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.to_bytes(),)

    def close(self) -> None:
        """Frees the model and closes its files now. Arrays that came from it stay valid."""
        self._native.close()

    def __enter__(self) -> Model:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def progress(self) -> Progress | None:
        """Called now and then in long calls with (stage, done, total). False from it cancels."""
        return self._native.callbacks.progress

    @progress.setter
    def progress(self, progress: Progress | None) -> None:
        self._native.callbacks.progress = progress

    @property
    def graph(self) -> Graph:
        return Graph(self, self._native.call(c.model_graph))

    @property
    def inputs(self) -> Ports:
        return self.graph.inputs

    @property
    def outputs(self) -> Ports:
        return self.graph.outputs

    @property
    def nodes(self) -> View[Node]:
        """Those of every graph and function. By name it also finds the producer of a tensor."""

        def following(node: Node | None = None) -> Node | None:
            return Node._optional(self, self._native.call(c.model_next_node, Node._handle_of(node)))

        return Walk("node", following, following, self.node)

    def node(self, name: str) -> Node:
        return Node(self, self._native.call(c.model_find_node, name))

    def tensor(self, name: str) -> Tensor:
        """Looks in every graph, the main one first."""
        return Tensor(self, self._native.call(c.model_find_tensor, name))

    @property
    def functions(self) -> list[Function]:
        count = self._native.call(c.model_function_count)
        return [Function(self, self._native.call(c.model_function, i)) for i in range(count)]

    def add_function(self, domain: str, op: str, overload: str | None = None) -> Function:
        """An empty function. Its domain is imported if it was not."""
        function = Function(self, self._native.call(c.function_new, domain, op, overload))
        self.opsets.setdefault(domain, 1)
        return function

    @property
    def opsets(self) -> Opsets:
        return self.graph.opsets

    @property
    def opset(self) -> int:
        """That of the default domain. onnxsurg.convert() changes it."""
        return int(self._native.call(c.model_opset, ""))

    @property
    def ir_version(self) -> int:
        return int(self._native.call(c.model_ir_version))

    @ir_version.setter
    def ir_version(self, version: int) -> None:
        self._native.call(c.model_set_ir_version, version)

    @property
    def producer_name(self) -> str:
        return str(self._native.call(c.model_producer_name))

    @producer_name.setter
    def producer_name(self, name: str) -> None:
        self._native.call(c.model_set_producer, name or None, self.producer_version or None)

    @property
    def producer_version(self) -> str:
        return str(self._native.call(c.model_producer_version))

    @producer_version.setter
    def producer_version(self, version: str) -> None:
        self._native.call(c.model_set_producer, self.producer_name or None, version or None)

    @property
    def domain(self) -> str:
        return str(self._native.call(c.model_domain))

    @domain.setter
    def domain(self, domain: str) -> None:
        self._native.call(c.model_set_domain, domain or None)

    @property
    def version(self) -> int:
        return int(self._native.call(c.model_version))

    @version.setter
    def version(self, version: int) -> None:
        self._native.call(c.model_set_version, version)

    def sort(self) -> None:
        """Puts every node after those that it reads from. Saving does that too."""
        self._native.call(c.model_sort)

    def prune(self) -> int:
        """Removes what no output depends on, and returns the number of nodes removed."""
        return int(self._native.call(c.model_prune))

    def validate(self) -> None:
        """Raises GraphError at the first fault of structure. onnxsurg.check() judges the ops."""
        self._native.call(c.model_validate)

    def set_input_shapes(self, shapes: InputShapes | None) -> None:
        """Changes the stated shapes of inputs, and with them those of the outputs."""
        if shapes and not isinstance(shapes, str):
            shapes = " ".join(
                f"{name}:[{','.join('?' if dim is None else str(dim) for dim in shape)}]"
                for name, shape in shapes.items()
            )
        if shapes:
            self._native.run(c.model_set_input_shapes, shapes)

    def assume(
        self,
        *,
        nonempty: bool | None = None,
        equal_names: bool | None = None,
        declared_types: bool | None = None,
        distinct_dim_names: bool | None = None,
        frozen_initializers: bool | None = None,
        may_be_empty: Sequence[str] = (),
    ) -> None:
        """Grants rewrites what the graph does not prove. It is not saved with the model.

        `nonempty`: a dynamic size is at least 1, except those in `may_be_empty`. `equal_names`:
        dimensions with one name are equal. `declared_types`: what the file declares past an
        unknown operator is true.
        """
        assumptions = options(c.Assumptions)
        self._native.call(c.model_assumptions, assumptions)
        for fact, wanted in (
            (c.Assumption.NONEMPTY, nonempty),
            (c.Assumption.EQUAL_NAMES, equal_names),
            (c.Assumption.DECLARED_TYPES, declared_types),
        ):
            if wanted is not None:
                assumptions.granted = assumptions.granted & ~fact | (fact if wanted else 0)
        if distinct_dim_names is not None:
            assumptions.distinct_dim_names = distinct_dim_names
        if frozen_initializers is not None:
            assumptions.frozen_initializers = frozen_initializers
        self._native.call(c.model_set_assumptions, assumptions)
        for name in [may_be_empty] if isinstance(may_be_empty, str) else may_be_empty:
            self._native.call(c.model_mark_may_be_empty, name)

    def __repr__(self) -> str:
        if self._native.closed:
            return "<Model (closed)>"
        inputs, outputs = (
            ", ".join(f"{t.name}: {t.type}" for t in ports if not t.is_initializer or t.is_output)
            for ports in (self.inputs, self.outputs)
        )
        nodes = self._native.call(c.model_node_count)
        return f"<Model ({inputs}) => ({outputs}), opset {self.opset}, {nodes} nodes>"


def load(
    source: Source, *, external_data_dir: PathLike | None = None, progress: Progress | None = None
) -> Model:
    """Reads a file, the bytes of one, or an onnx.ModelProto, which is copied.

    `external_data_dir` says where external data lies, if it is not beside the file.
    """
    callbacks = Callbacks()
    callbacks.progress = progress
    with callbacks.long_call() as on_progress:
        chosen = options(c.LoadOptions, external_data_dir=external_data_dir, progress=on_progress)
        if isinstance(source, (str, os.PathLike)):
            pointer = c.model_load(source, chosen)
        else:
            raw = _serialize(source)
            pointer = c.model_load_memory(raw, len(raw), chosen)
        c.model_set_progress(pointer, c.ProgressFn(), None)
        model = Model._of(pointer)
    model.progress = progress
    return model


def _serialize(source: Any) -> bytes:
    if isinstance(source, (bytes, bytearray, memoryview)):
        return bytes(source)
    if type(source).__name__ == "ModelProto":
        return bytes(source.SerializeToString())
    raise TypeError(
        f"a model is a path, bytes, an onnx.ModelProto or a Model, not {type(source).__name__}"
    )

"""A model: loading, saving, and what belongs to it as a whole."""

from __future__ import annotations

import functools
import importlib
import io
import os
import warnings
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any, Literal, NamedTuple, Union

from . import _capi as c
from ._cache import Cache
from ._data import take_buffer
from ._errors import ArgumentError, FindingWarning, GraphError, HandleError
from ._foreign import model_around, serialize
from ._graph import Function, Graph, Opsets, Ports, TensorLike
from ._handle import Annotated
from ._library import decode, encode, options
from ._lists import Members
from ._native import Callbacks, NativeModel, Progress
from ._node import Node
from ._report import Report, printable, take_report
from ._tensor import Tensor
from ._types import Dim

if TYPE_CHECKING:
    from typing import Protocol

    import onnx

    class OnnxIrModel(Protocol):
        def graphs(self) -> Iterable[Any]: ...


PathLike = Union[str, "os.PathLike[str]"]
Source = Union[PathLike, bytes, bytearray, memoryview, IO[Any], "onnx.ModelProto", "OnnxIrModel"]
_FIRST_IR_WITH_PLAIN_WEIGHTS = 4
_FIRST_IR_WITH_FUNCTIONS = 8

Format = Literal["binary", "text"]

# "x:1,3,224,224", or {"x": [1, 3, 224, 224]}.
InputShapes = Union[str, Mapping[str, Sequence[Dim]]]


class SavedFiles(NamedTuple):
    """The data files that a saved model needs, and those that only the one it replaced did."""

    data_files: list[str]
    unused_data_files: list[str]


def _shapes_text(shapes: InputShapes) -> str:
    if isinstance(shapes, str):
        return shapes
    return " ".join(
        f"{name}:[{','.join('?' if dim is None else str(dim) for dim in shape)}]"
        for name, shape in shapes.items()
    )


class Model(Annotated):
    """An ONNX model. Get one from onnxsurg.load(), or start an empty one with Model(opset)."""

    def __init__(self, opset: int = 17) -> None:
        self._adopt(NativeModel(c.model_new(opset, None)))

    def _adopt(self, native: NativeModel) -> Model:
        self._native = native
        self._id = native.call(c.model_id)
        self._cache = Cache()
        native.owner, native.cache = weakref.ref(self), weakref.ref(self._cache)
        return self

    @property
    def report(self) -> Report:
        """What the last tool found and changed."""
        return Report() if self._native.report is None else self._native.report

    @report.setter
    def report(self, report: Report) -> None:
        self._native.report = report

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

    def _warn_of_invalid_nodes(self) -> None:
        """Of those that were added or changed by hand since the last save."""
        faults = []
        if self._native.unchecked and self._native.allows(c.node_check):
            with self._native.working(c.node_check) as pointer:
                numbers, self._native.unchecked = self._native.unchecked, {}
                for number in numbers:
                    try:
                        c.node_check(pointer, c.Node(number))
                    except GraphError as fault:
                        faults.append(f"{Node._of(self._native, number)!r}: {fault}")
                    except HandleError:
                        continue
        if faults:
            more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
            warnings.warn(
                printable(f"invalid node {faults[0]}{more}"), FindingWarning, stacklevel=3
            )

    def save(
        self,
        path: PathLike | IO[Any],
        *,
        external_data: bool | None = None,
        format: Format | None = None,
    ) -> SavedFiles:
        """Writes the model to a path, or whole to an open file.

        Weights stay inside or beside the model as they were, unless `external_data` says. No data
        file is ever overwritten, so the result names those that are in use and those that are not.
        """
        layouts = {None: c.Layout.AUTOMATIC, False: c.Layout.SINGLE_FILE, True: c.Layout.EXTERNAL}
        formats = {None: c.Format.AUTOMATIC, "binary": c.Format.BINARY, "text": c.Format.TEXT}
        if isinstance(path, io.TextIOBase):
            format = "text"
        chosen = options(c.SaveOptions, layout=layouts[external_data], format=formats[format])
        self._warn_of_invalid_nodes()
        if hasattr(path, "write"):
            raw = take_buffer(self._native.run(c.model_save_memory, chosen))
            path.write(decode(raw) if isinstance(path, io.TextIOBase) else raw)
            return SavedFiles([], [])
        with self._native.held():
            self._native.run(c.model_save, path, chosen)
            count = self._native.call(c.model_saved_file_count)
            files = [self._native.call(c.model_saved_file, index) for index in range(count)]
        return SavedFiles(*([name for name, used in files if used == want] for want in (1, 0)))

    def to_bytes(self) -> bytes:
        """The model as one file, with its weights inside."""
        self._warn_of_invalid_nodes()
        return take_buffer(self._native.run(c.model_save_memory, None))

    def to_proto(self) -> onnx.ModelProto:
        """A copy, as the onnx package has it."""
        import onnx

        return onnx.load_model_from_string(self.to_bytes())

    def to_onnx_ir(self) -> Any:
        """A copy, as an onnx_ir.Model."""
        return importlib.import_module("onnx_ir").from_proto(self.to_proto())

    def copy(self) -> Model:
        """An independent model. Weights are shared, so it is cheap."""
        return Model._of(self._native.call(c.model_clone))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Model:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(load, load_external_data=False), (self.to_bytes(),)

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
        """The main graph."""
        return Graph(self, self._native.call(c.model_graph))

    @property
    def inputs(self) -> Ports:
        """Those of the main graph."""
        return self.graph.inputs

    @inputs.setter
    def inputs(self, tensors: Iterable[TensorLike]) -> None:
        self.graph.inputs = tensors

    @property
    def outputs(self) -> Ports:
        """Those of the main graph."""
        return self.graph.outputs

    @outputs.setter
    def outputs(self, tensors: Iterable[TensorLike]) -> None:
        self.graph.outputs = tensors

    @property
    def nodes(self) -> Members[Node]:
        """Those of every graph and function. By name it also finds the producer of a tensor."""
        read = functools.partial(Node._listed, self._native, c.graph_nodes, c.Graph())
        return Members(self, "node", 0, read, self.node)

    def node(self, name: str) -> Node:
        """The node of that name in any graph, or else the producer of that tensor."""
        return Node(self, self._native.call(c.model_find_node, name))

    def tensor(self, name: str) -> Tensor:
        """Looks in every graph, the main one first."""
        return Tensor(self, self._native.call(c.model_find_tensor, name))

    @property
    def functions(self) -> list[Function]:
        """The local functions."""
        count = self._native.call(c.model_function_count)
        return [Function(self, self._native.call(c.model_function, i)) for i in range(count)]

    def add_function(
        self,
        domain: str | Function | onnx.FunctionProto,
        op: str | None = None,
        overload: str | None = None,
    ) -> Function:
        """Adds an empty function, or a copy of a Function or FunctionProto. Imports its domain."""
        if isinstance(domain, str):
            if op is None:
                raise ArgumentError("a new function needs a domain and a name")
            handle = self._native.call(c.function_new, domain, op, overload)
        else:
            source = (
                domain if isinstance(domain, Function) else load(model_around(domain)).functions[0]
            )
            first, second = sorted((self._native, source._native), key=id)
            with first.held(), second.held():
                pointer = source._native._pointer_for(c.model_function)
                handle = self._native.call(c.function_copy, pointer, c.Graph(source._id))
        function = Function(self, handle)
        for name, version in {function.domain: 1, **function.opsets}.items():
            self.opsets.setdefault(name, version)
        if _FIRST_IR_WITH_PLAIN_WEIGHTS <= self.ir_version < _FIRST_IR_WITH_FUNCTIONS:
            self.ir_version = _FIRST_IR_WITH_FUNCTIONS
        return function

    @property
    def opsets(self) -> Opsets:
        """From each imported domain to its version. A change here converts no node."""
        return self.graph.opsets

    @opsets.setter
    def opsets(self, versions: Mapping[str, int]) -> None:
        self.graph.opsets = versions

    @property
    def opset(self) -> int:
        """That of the default domain. Setting it converts the nodes, as onnxsurg.convert() does."""
        return int(self._native.call(c.model_opset, ""))

    @opset.setter
    def opset(self, opset: int) -> None:
        self._tool(c.convert, options(c.ConvertOptions, opset=opset))

    @property
    def ir_version(self) -> int:
        """The version of the file format. Setting it changes only the stamp."""
        return int(self._native.call(c.model_ir_version))

    @ir_version.setter
    def ir_version(self, version: int) -> None:
        self._native.call(c.model_set_ir_version, version)

    @property
    def producer_name(self) -> str:
        """The tool that wrote the model."""
        return str(self._native.call(c.model_producer_name))

    @producer_name.setter
    def producer_name(self, name: str) -> None:
        self._native.call(c.model_set_producer, name or None, self.producer_version or None)

    @property
    def producer_version(self) -> str:
        """That tool's version."""
        return str(self._native.call(c.model_producer_version))

    @producer_version.setter
    def producer_version(self, version: str) -> None:
        self._native.call(c.model_set_producer, self.producer_name or None, version or None)

    @property
    def domain(self) -> str:
        """The model's own namespace, such as com.example."""
        return str(self._native.call(c.model_domain))

    @domain.setter
    def domain(self, domain: str) -> None:
        self._native.call(c.model_set_domain, domain or None)

    @property
    def version(self) -> int:
        """The number that its author gave this release of the model."""
        return int(self._native.call(c.model_version))

    @version.setter
    def version(self, version: int) -> None:
        self._native.call(c.model_set_version, version)

    def sort(self) -> None:
        """Puts every node after those that it reads from. Saving does that too."""
        self._native.call(c.model_sort)

    def prune(self, *, inputs: bool = False) -> int:
        """Removes what no output depends on, and returns the number of nodes removed.

        Unused inputs of the main graph go too if `inputs` is true.
        """
        removed = int(self._native.call(c.model_prune))
        if inputs:
            self.inputs = [tensor for tensor in self.inputs if tensor.uses]
            self._native.call(c.model_prune)
        return removed

    def validate(self) -> None:
        """Raises GraphError at the first fault of structure. onnxsurg.check() judges the ops."""
        self._native.call(c.model_validate)

    def set_input_shapes(self, shapes: InputShapes | None) -> None:
        """Changes the stated shapes of inputs, and with them those of the outputs."""
        if shapes:
            self._native.run(c.model_set_input_shapes, _shapes_text(shapes))

    def resize_inputs(self, shapes: InputShapes | None) -> None:
        """The same, but repairs a baked-in batch size, and raises GraphError for any other."""
        if shapes:
            self._native.run(c.model_resize_inputs, _shapes_text(shapes))

    def set_dims(self, sizes: Mapping[str, int]) -> None:
        """Fixes dynamic dimensions by name on every input, as with {"batch": 1}."""
        for name, size in sizes.items():
            self._native.run(c.model_set_dim, name, size)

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

    def _repr_html_(self) -> str | None:
        from ._notebook import summary_html

        return None if self._native.closed else summary_html(self)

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
    source: Source,
    *,
    external_data_dir: PathLike | None = None,
    load_external_data: bool = True,
    progress: Progress | None = None,
) -> Model:
    """Reads a path, an open file, bytes, an onnx.ModelProto or an onnx_ir.Model, which is copied.

    `external_data_dir` says where external data lies, if it is not beside the file. With
    `load_external_data=False` no data file is needed: those weights have a type and a shape but no
    values, and are saved with the references that they had.
    """
    callbacks = Callbacks()
    callbacks.progress = progress
    raw, folder = (None, None) if isinstance(source, (str, os.PathLike)) else serialize(source)
    with callbacks.long_call() as on_progress:
        chosen = options(
            c.LoadOptions,
            external_data_dir=external_data_dir or folder,
            progress=on_progress,
            flags=0 if load_external_data else c.LoadFlag.SKIP_EXTERNAL_DATA,
        )
        if raw is None:
            pointer = c.model_load(source, chosen)
        else:
            pointer = c.model_load_memory(raw, len(raw), chosen)
        c.model_set_progress(pointer, c.ProgressFn(), None)
        model = Model._of(pointer)
    model.progress = progress
    return model

"""Graphs and functions, with their ports and opsets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from typing import TYPE_CHECKING, Any, Union

from . import _attributes, _node, _tensor
from . import _capi as c
from ._data import Data
from ._errors import Error
from ._handle import Handle, View, Walk, no_such_name
from ._library import array, options
from ._types import Dim, DTypeLike, Type, native_type

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# A tensor, the name of one, or values, which become a new constant.
TensorLike = Union["_tensor.Tensor", str, "ArrayLike"]


class Opsets(MutableMapping[str, int]):
    """From a domain to its version. Setting one changes only the stamp."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def _all(self) -> dict[str, int]:
        count = self._graph._call(c.graph_opset_count)
        return dict(self._graph._call(c.graph_opset, index) for index in range(count))

    def __len__(self) -> int:
        return len(self._all())

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __getitem__(self, domain: str) -> int:
        return self._all()["" if domain == "ai.onnx" else domain]

    def __setitem__(self, domain: str, version: int) -> None:
        self._graph._call(c.graph_set_opset, domain, version)

    def __delitem__(self, domain: str) -> None:
        if domain not in self:
            raise KeyError(domain)
        self[domain] = 0

    def __repr__(self) -> str:
        return repr(self._all())


class Ports(View["_tensor.Tensor"]):
    """A graph's inputs or outputs. Where one is meant, give its position, name or tensor."""

    def __init__(self, graph: Graph, what: str) -> None:
        super().__init__(what)
        self._graph = graph
        if what == "input":
            self._count, self._get, self._add = (
                c.graph_input_count,
                c.graph_input,
                c.graph_add_input,
            )
            self._remove, self._move = c.graph_remove_input, c.graph_move_input
        else:
            self._count, self._get = c.graph_output_count, c.graph_output
            self._add, self._remove = c.graph_add_output, c.graph_remove_output
            self._move = c.graph_move_output

    def __len__(self) -> int:
        return int(self._graph._call(self._count))

    def _at(self, position: int) -> _tensor.Tensor:
        return _tensor.Tensor(self._graph.model, self._graph._call(self._get, position))

    def _items(self) -> list[_tensor.Tensor]:
        return [self._at(position) for position in range(len(self))]

    def _find(self, port: int | str | _tensor.Tensor) -> int:
        return self._position(port) if isinstance(port, int) else self.index(port)

    def append(self, tensor: TensorLike) -> None:
        self._graph._call(self._add, self._graph._operand(tensor))

    def remove(self, port: int | str | _tensor.Tensor) -> None:
        self._graph._call(self._remove, self._find(port))

    __delitem__ = remove

    def move(self, port: int | str | _tensor.Tensor, to: int) -> None:
        self._graph._call(self._move, self._find(port), self._position(to))

    def __setitem__(self, port: int | str | _tensor.Tensor, tensor: TensorLike) -> None:
        """For outputs only. The output takes the new tensor's name."""
        if self._what == "input":
            raise TypeError("an input cannot be replaced: append one, and remove the other")
        self._graph._call(c.graph_set_output, self._find(port), self._graph._operand(tensor))


class Graph(Handle):
    __slots__ = ()

    _STRUCT = c.Graph

    @property
    def name(self) -> str:
        return str(self._call(c.graph_name))

    @name.setter
    def name(self, name: str) -> None:
        self._call(c.graph_rename, name)

    @property
    def owner(self) -> _node.Node | None:
        """The node whose attribute this graph is."""
        return _node.Node._optional(self.model, self._call(c.graph_owner))

    @property
    def inputs(self) -> Ports:
        return Ports(self, "input")

    @property
    def outputs(self) -> Ports:
        return Ports(self, "output")

    @property
    def opsets(self) -> Opsets:
        """Those in force here: the function's, or else the model's."""
        return Opsets(self)

    @property
    def first_node(self) -> _node.Node | None:
        return _node.Node._optional(self.model, self._call(c.graph_first_node))

    @property
    def last_node(self) -> _node.Node | None:
        return _node.Node._optional(self.model, self._call(c.graph_last_node))

    @property
    def nodes(self) -> View[_node.Node]:
        """The graph's own, without those of its subgraphs."""

        def find(name: str) -> _node.Node | None:
            node = self.model.node(name)
            return node if node.graph == self else None

        return Walk("node", lambda: self.first_node, lambda node: node.next, find)

    def _tensors(self, what: str, first: Any, following: Any, wanted: Any) -> View[_tensor.Tensor]:
        def find(name: str) -> _tensor.Tensor | None:
            tensor = self.find_tensor(name)
            return tensor if tensor and tensor.graph == self and wanted(tensor) else None

        return Walk(
            what,
            lambda: _tensor.Tensor._optional(self.model, self._call(first)),
            lambda tensor: _tensor.Tensor._optional(self.model, tensor._call(following)),
            find,
        )

    @property
    def tensors(self) -> View[_tensor.Tensor]:
        """All that the graph defines."""
        return self._tensors("tensor", c.graph_first_tensor, c.tensor_next, bool)

    @property
    def initializers(self) -> View[_tensor.Tensor]:
        first, following = c.graph_first_initializer, c.tensor_next_initializer
        return self._tensors("initializer", first, following, lambda tensor: tensor.is_initializer)

    def find_tensor(self, name: str) -> _tensor.Tensor | None:
        """What the name means in this graph, or in the nearest one around it."""
        return _tensor.Tensor._optional(self.model, self._call(c.graph_find_tensor, name))

    def _operand(self, value: TensorLike | None) -> Any:
        if isinstance(value, str):
            found = self.find_tensor(value)
            if value and not found:
                raise no_such_name("tensor", value, [tensor.name for tensor in self.tensors])
            return _tensor.Tensor._handle_of(found)
        if value is None or isinstance(value, Handle):
            return _tensor.Tensor._handle_of(value)
        return _tensor.Tensor._handle_of(self.add_constant(value))

    def _result(self, value: TensorLike | None) -> Any:
        """As _operand(), but a name that means nothing yet makes a tensor."""
        if isinstance(value, str) and value and not self.find_tensor(value):
            value = self.add_tensor(value)
        return self._operand(value)

    def add_tensor(self, name: str | None = None, type: Type | None = None) -> _tensor.Tensor:
        """A tensor that nothing makes yet."""
        handle = self._call(c.tensor_new, name, native_type(self._native, type))
        return _tensor.Tensor(self.model, handle)

    def add_input(
        self, name: str, dtype: DTypeLike = None, shape: Sequence[Dim] | None = None
    ) -> _tensor.Tensor:
        """`dtype` may also be a whole Type."""
        whole = dtype is None or isinstance(dtype, Type)
        tensor = self.add_tensor(name, dtype if whole else Type(dtype, shape))
        self.inputs.append(tensor)
        return tensor

    def add_output(self, tensor: TensorLike, name: str | None = None) -> _tensor.Tensor:
        """Makes the tensor an output. One without a stated type gets the inferred one."""
        output = _tensor.Tensor(self.model, self._operand(tensor))
        stated = output.type or output.inferred_type
        if name:
            output.name = name
        self.outputs.append(output)
        output.type = stated
        return output

    def add_constant(self, values: ArrayLike, name: str | None = None) -> _tensor.Tensor:
        """An initializer, or in a function a Constant node. A name that is taken gets a number."""
        data = Data.from_array(self._native, values)
        if self.owner or self == self.model.graph:
            return _tensor.Tensor(self.model, self._call(c.tensor_new_initializer, name, data))
        node = self.add_node("Constant", before=self.first_node)
        node._call(c.attribute_set_tensor, "value", data)
        if name and not self.find_tensor(name):
            node.output.name = name
        return node.output

    def add_node(
        self,
        op: str,
        inputs: Iterable[TensorLike | None] = (),
        outputs: int | Iterable[_tensor.Tensor | str | None] = 1,
        *,
        name: str | None = None,
        domain: str | None = None,
        overload: str | None = None,
        before: _node.Node | None = None,
        attributes: Mapping[str, Any] | None = None,
        **more_attributes: Any,
    ) -> _node.Node:
        """`graph.add_node("Cast", [x], to=DType.INT64)`. `outputs` is a count, or lists them."""
        if isinstance(inputs, (str, Handle)) or isinstance(outputs, (str, Handle)):
            raise TypeError("the inputs and the outputs of a node are lists")
        operands = array(c.Tensor, map(self._operand, inputs))
        counted = isinstance(outputs, int)
        chosen = options(
            c.NodeOptions,
            name=name,
            domain=domain,
            overload=overload,
            before=_node.Node._handle_of(before),
            outputs=None
            if isinstance(outputs, int)
            else array(c.Tensor, map(self._result, outputs)),
            output_count=outputs if counted else None,
        )
        node = _node.Node(self.model, self._call(c.node_new, op, operands, len(operands), chosen))
        try:
            node.attributes.update(attributes or {}, **more_attributes)
        except (Error, TypeError):
            for position in range(0 if counted else len(node.outputs)):
                node.outputs[position] = None
            node.remove()
            raise
        return node

    def _describe(self) -> str:
        inputs, outputs = (
            ", ".join(t.name for t in ports) for ports in (self.inputs, self.outputs)
        )
        return f"{self.name!r} ({inputs}) => ({outputs}), {self._call(c.graph_node_count)} nodes"


class Function(Graph):
    """A local function, which is edited as the graph that is its body."""

    __slots__ = ()

    @property
    def domain(self) -> str:
        return str(self._call(c.function_identity)[0])

    @property
    def op(self) -> str:
        """The name that a node calls it by."""
        return str(self._call(c.function_identity)[1])

    @property
    def overload(self) -> str:
        return str(self._call(c.function_identity)[2])

    @property
    def parameters(self) -> list[str]:
        """The attributes that it takes and has no default for."""
        count = self._call(c.function_parameter_count)
        return [self._call(c.function_parameter, index) for index in range(count)]

    def add_parameter(self, name: str) -> None:
        self._call(c.function_add_parameter, name)

    @property
    def defaults(self) -> _attributes.Attributes:
        """The attributes that it has a default for."""
        return _node.Node(self.model, self._call(c.function_defaults)).attributes

    def remove(self) -> None:
        """Raises GraphError while a node calls it."""
        self._call(c.function_remove)

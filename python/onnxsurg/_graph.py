"""Graphs and functions, with their ports and opsets."""

from __future__ import annotations

import collections
import functools
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from typing import TYPE_CHECKING, Any, Union, overload

from . import _attributes, _builder, _node, _tensor
from . import _capi as c
from ._data import Data
from ._errors import Error, GraphError
from ._handle import Handle, HandleT, no_such_name, replace_entries
from ._library import array, options
from ._lists import ListView, Members
from ._native import NativeModel
from ._types import Dim, DTypeLike, Type, native_type

if TYPE_CHECKING:
    import onnx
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


_PORT_FUNCTIONS = {
    "input": (
        c.graph_input_count,
        c.graph_input,
        c.graph_add_input,
        c.graph_remove_input,
        c.graph_move_input,
    ),
    "output": (
        c.graph_output_count,
        c.graph_output,
        c.graph_add_output,
        c.graph_remove_output,
        c.graph_move_output,
    ),
}


class Ports(ListView["_tensor.Tensor"]):
    """A graph's inputs or outputs, as a list. To name one, give its position, name or tensor."""

    def __init__(self, graph: Graph, what: str) -> None:
        self._what = what
        self._graph = graph
        self._count, self._get, self._add, self._remove, self._move = _PORT_FUNCTIONS[what]

    def __len__(self) -> int:
        return int(self._graph._call(self._count))

    def _items(self) -> list[_tensor.Tensor]:
        graph = self._graph
        lists, key = graph.model._cache.lists, (self._what, graph._id)
        with graph._native.held():
            if key not in lists:
                lists[key] = [
                    _tensor.Tensor(graph, graph._call(self._get, i)) for i in range(len(self))
                ]
            return lists[key]

    @overload
    def __getitem__(self, key: int | str) -> _tensor.Tensor: ...
    @overload
    def __getitem__(self, key: slice) -> list[_tensor.Tensor]: ...
    def __getitem__(self, key: int | str | slice) -> _tensor.Tensor | list[_tensor.Tensor]:
        if isinstance(key, int):
            return _tensor.Tensor(self._graph, self._graph._call(self._get, self._position(key)))
        return super().__getitem__(key)

    def _state_type(self, tensor: _tensor.Tensor) -> None:
        if (
            not tensor.type
            and (tensor.producer or self._what == "output")
            and not self._graph._is_function()
        ):
            tensor.type = tensor.inferred_type

    def append(self, tensor: TensorLike) -> None:
        """It gets its inferred type if it states none. A new input is cut from its producer."""
        port = _tensor.Tensor(self._graph, self._graph._operand(tensor))
        self._state_type(port)
        if self._what == "input" and port.graph == self._graph:
            port._leave_producer()
        self._graph._call(self._add, port._handle_of(port))

    def _assign(self, items: Iterable[Any]) -> None:
        wanted = [_tensor.Tensor(self._graph, self._graph._operand(item)) for item in list(items)]
        for tensor in wanted:
            if tensor.graph != self._graph:
                raise GraphError(f"'{tensor.name}' belongs to another graph")
        if self._what == "input" and len(set(wanted)) < len(wanted):
            raise GraphError("a tensor can be an input only once")
        for tensor in wanted:  # At once, for each new input starts inference afresh.
            self._state_type(tensor)

        # A port that stays keeps its doc string, so it is moved and not made anew.
        spare = collections.Counter(self)
        for tensor in wanted:
            if spare[tensor] > 0:
                spare[tensor] -= 1
            else:
                self.append(tensor)
        current = [tensor._id for tensor in self]
        for position in reversed(range(len(current))):
            if spare[self[position]] > 0:
                spare[self[position]] -= 1
                del self[position], current[position]
        for position, tensor in enumerate(wanted):
            found = current.index(tensor._id, position)
            if found != position:
                self._graph._call(self._move, found, position)
                current.insert(position, current.pop(found))

    def __delitem__(self, port: Any) -> None:
        if isinstance(port, slice):
            super().__delitem__(port)
        else:
            self._graph._call(self._remove, self._place(port))

    def remove(self, port: int | str | _tensor.Tensor) -> None:
        """The tensor and its producer stay until model.prune()."""
        del self[port]

    def move(self, port: int | str | _tensor.Tensor, to: int) -> None:
        """Gives the port the position `to`."""
        self._graph._call(self._move, self._place(port), self._position(to))

    def __setitem__(self, port: Any, tensor: Any) -> None:
        """The port takes the new tensor's name."""
        if self._what == "input" or isinstance(port, slice):
            super().__setitem__(port, tensor)
        else:
            self._graph._call(c.graph_set_output, self._place(port), self._graph._operand(tensor))


class Graph(Handle):
    """The main graph of a model, or a subgraph such as the body of a Loop."""

    _STRUCT = c.Graph

    @classmethod
    def _of(cls: type[HandleT], native: NativeModel, number: int) -> HandleT:
        """A graph keeps its Model, and so the cache, alive. Hence the cache does not keep it."""
        graph = object.__new__(cls)
        graph.__dict__.update(_native=native, _id=number, _model=native.model())
        return graph

    def _is_function(self) -> bool:
        return not self.owner and self != self.model.graph

    @property
    def op(self) -> _builder.Builder:
        """The builder: `y = graph.op.Mul(x, 2)`."""
        return _builder.Builder(self)

    @property
    def name(self) -> str:
        """The standard wants one, but nothing refers to it."""
        return str(self._call(c.graph_name))

    @name.setter
    def name(self, name: str) -> None:
        self._call(c.graph_rename, name)

    @property
    def owner(self) -> _node.Node | None:
        """The node whose attribute this graph is."""
        return _node.Node._optional(self, self._call(c.graph_owner))

    @property
    def inputs(self) -> Ports:
        """A live list, which may also be assigned."""
        return Ports(self, "input")

    @inputs.setter
    def inputs(self, tensors: Iterable[TensorLike]) -> None:
        self.inputs._assign(tensors)

    @property
    def outputs(self) -> Ports:
        """A live list, which may also be assigned."""
        return Ports(self, "output")

    @outputs.setter
    def outputs(self, tensors: Iterable[TensorLike]) -> None:
        self.outputs._assign(tensors)

    @property
    def opsets(self) -> Opsets:
        """Those in force here: the function's, or else the model's."""
        return Opsets(self)

    @opsets.setter
    def opsets(self, versions: Mapping[str, int]) -> None:
        replace_entries(self.opsets, versions)

    @property
    def first_node(self) -> _node.Node | None:
        """None in an empty graph."""
        return _node.Node._optional(self, self._call(c.graph_first_node))

    @property
    def last_node(self) -> _node.Node | None:
        """None in an empty graph."""
        return _node.Node._optional(self, self._call(c.graph_last_node))

    @functools.cached_property
    def nodes(self) -> Members[_node.Node]:
        """The graph's own, without those of its subgraphs."""
        model, number = self.model, self._id

        def find(name: str) -> _node.Node | None:
            node = model.node(name)
            return node if node.graph._id == number else None

        read = functools.partial(_node.Node._listed, self._native, c.graph_nodes, c.Graph(number))
        return Members(model, "node", number, read, find)

    def _tensors(self, what: str, roles: int) -> Members[_tensor.Tensor]:
        def find(name: str) -> _tensor.Tensor | None:
            tensor = self.find_tensor(name)
            fits = tensor and tensor.graph == self and tensor._call(c.tensor_roles) & roles == roles
            return tensor if fits else None

        def read() -> list[_tensor.Tensor]:
            return _tensor.Tensor._listed(self._native, c.graph_tensors, c.Graph(self._id), roles)

        return Members(self.model, what, self._id, read, find)

    @property
    def tensors(self) -> Members[_tensor.Tensor]:
        """All that the graph defines."""
        return self._tensors("tensor", 0)

    @property
    def initializers(self) -> Members[_tensor.Tensor]:
        """Its stored weights."""
        return self._tensors("initializer", c.Role.INITIALIZER)

    def find_tensor(self, name: str) -> _tensor.Tensor | None:
        """What the name means in this graph, or in the nearest one around it."""
        return _tensor.Tensor._optional(self, self._call(c.graph_find_tensor, name))

    def _operand(self, value: TensorLike | None) -> Any:
        if isinstance(value, _tensor.Tensor):
            return c.Tensor(value._id)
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
        """Appends a new input. `dtype` may also be a whole Type."""
        whole = dtype is None or isinstance(dtype, Type)
        tensor = self.add_tensor(name, dtype if whole else Type(dtype, shape))
        self.inputs.append(tensor)
        return tensor

    def add_output(self, tensor: TensorLike, name: str | None = None) -> _tensor.Tensor:
        """Makes the tensor an output. One without a stated type gets the inferred one."""
        output = _tensor.Tensor(self, self._operand(tensor))
        if name:
            output.name = name
        self.outputs.append(output)
        return output

    def add_constant(self, values: ArrayLike, name: str | None = None) -> _tensor.Tensor:
        """An initializer, or in a function a Constant node. A name that is taken gets a number."""
        data = Data.from_array(self._native, values)
        if not self._is_function():
            return _tensor.Tensor(self, self._call(c.tensor_new_initializer, name, data))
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
        """Adds a node as it is given: `graph.add_node("Cast", [x], to=DType.INT64)`.

        `outputs` is a count, or lists them. The node may be completed later; saving warns if it is
        still invalid. `graph.op` checks a node at once.
        """
        if isinstance(inputs, (str, Handle)) or isinstance(outputs, (str, Handle)):
            raise TypeError("the inputs and the outputs of a node are lists")
        given = list(inputs)
        literals = {
            index: value
            for index, value in enumerate(given)
            if _builder.is_constant(value) and not hasattr(value, "dtype")
        }
        operands = (c.Tensor * len(given))()
        for index, value in enumerate(given):
            if index not in literals:
                operands[index] = self._operand(value)
        chosen = None
        if outputs != 1 or name is not None or domain or overload or before:
            chosen = options(
                c.NodeOptions,
                name=name,
                domain=domain,
                overload=overload,
                before=_node.Node._handle_of(before),
                outputs=None
                if isinstance(outputs, int)
                else array(c.Tensor, map(self._result, outputs)),
                output_count=outputs if isinstance(outputs, int) else None,
            )
        node = _node.Node(self, self._call(c.node_new, op, operands, len(operands), chosen))
        self._native.unchecked[node._id] = None
        try:
            if attributes or more_attributes:
                node.attributes.update(attributes or {}, **more_attributes)
            if literals:
                self._set_literals(node, literals)
        except (Error, TypeError):
            for position in range(0 if isinstance(outputs, int) else len(node.outputs)):
                node.outputs[position] = None
            with self._native.completing_node():
                node._call(c.node_discard)
            raise
        return node

    def _set_literals(self, node: _node.Node, literals: Mapping[int, Any]) -> None:
        """They take the other operands' type where that holds them, and else keep their own."""
        with self._native.completing_node():
            try:
                _builder.set_constants(node, literals)
            except GraphError:
                for index, values in literals.items():
                    node.inputs[index] = node.inputs[index] or values

    def fuse(
        self,
        nodes: Iterable[_node.Node],
        op: str,
        inputs: Iterable[TensorLike] | None = None,
        *,
        domain: str | None = None,
        function: bool = False,
        **attributes: Any,
    ) -> _node.Node:
        """Replaces the nodes by one of a plugin, or with `function` by the call of a new function.

        By default it reads all that they do. Its outputs are those of the last of them.
        """
        listed = inputs is not None
        return self._fuse(
            nodes,
            op,
            attributes,
            inputs=inputs,
            domain=domain,
            as_function=function,
            only_listed_inputs=listed,
        )

    def _fuse(
        self, nodes: Iterable[_node.Node], op: str, attributes: Mapping[str, Any], **fields: Any
    ) -> _node.Node:
        if attributes and fields["as_function"]:
            raise TypeError("a function that is made of nodes takes no attributes")
        if fields["inputs"] is not None:
            fields["inputs"] = array(c.Tensor, map(self._operand, fields["inputs"]))
        handles = array(c.Node, map(_node.Node._handle_of, nodes))
        chosen = options(c.FuseOptions, **fields)
        node = _node.Node(self, self._native.run(c.fuse_nodes, handles, len(handles), op, chosen))
        node.attributes.update(attributes)
        self._native.unchecked.pop(node._id, None)
        return node

    def __reduce__(self) -> tuple[Any, ...]:
        if owner := self.owner:
            return _subgraph_at, (owner, owner.subgraphs.index(self))
        if self._is_function():
            return _function_at, (self.model, self.model.functions.index(self))  # type: ignore[arg-type]
        return getattr, (self.model, "graph")

    def _describe(self) -> str:
        inputs, outputs = (
            ", ".join(t.name for t in ports) for ports in (self.inputs, self.outputs)
        )
        return f"{self.name!r} ({inputs}) => ({outputs}), {self._call(c.graph_node_count)} nodes"


class FunctionOp(str, _builder.Builder):
    """A function's name, which also builds its body. No op is spelt as a method of str is."""

    def __new__(cls, function: Function) -> FunctionOp:
        return super().__new__(cls, function._call(c.function_identity)[1])

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


class Function(Graph):
    """A local function, which is edited as the graph that is its body.

    Setting its name, domain or overload changes every call of it too.
    """

    @property
    def name(self) -> str:
        """The name that a node calls it by."""
        return str(self.op)

    @name.setter
    def name(self, name: str) -> None:
        self._call(c.function_rename, self.domain, name, self.overload)

    @property
    def domain(self) -> str:
        """The domain that a node calls it in."""
        return str(self._call(c.function_identity)[0])

    @domain.setter
    def domain(self, domain: str) -> None:
        self._call(c.function_rename, domain, self.name, self.overload)

    @property
    def op(self) -> FunctionOp:
        """Its name, and the body's builder too: `function.op.Relu(x)`."""
        return FunctionOp(self)

    @op.setter
    def op(self, op: str) -> None:
        self.name = op

    @property
    def overload(self) -> str:
        """Tells it from other functions of that name."""
        return str(self._call(c.function_identity)[2])

    @overload.setter
    def overload(self, overload: str) -> None:
        self._call(c.function_rename, self.domain, self.name, overload)

    @property
    def parameters(self) -> list[str]:
        """The attributes that it takes and has no default for."""
        count = self._call(c.function_parameter_count)
        return [self._call(c.function_parameter, index) for index in range(count)]

    def add_parameter(self, name: str) -> None:
        """Adds an attribute without a default. The body reads it through a Reference."""
        self._call(c.function_add_parameter, name)

    @property
    def defaults(self) -> _attributes.Attributes:
        """The attributes that it has a default for."""
        return _node.Node(self, self._call(c.function_defaults)).attributes

    def remove(self) -> None:
        """Raises GraphError while a node calls it."""
        self._call(c.function_remove)

    def to_proto(self) -> onnx.FunctionProto:
        """A copy, as the onnx package has it."""
        with type(self.model)() as holder:
            holder.add_function(self)
            proto: onnx.FunctionProto = holder.to_proto().functions[0]
            return proto


def _subgraph_at(owner: _node.Node, position: int) -> Graph:
    return owner.subgraphs[position]


def _function_at(model: Any, position: int) -> Any:
    return model.functions[position]

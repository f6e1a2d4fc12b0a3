"""What the generators share: where the repository is, and how a generated C file is spelt."""

import json
from collections.abc import Iterable
from pathlib import Path

import onnx

ROOT = Path(__file__).resolve().parents[2]

_DTYPES = {name.lower(): number for name, number in onnx.TensorProto.DataType.items()}


def banner(source: str) -> str:
    """The first lines of a generated C file."""
    return (
        f"/* Generated from {source} by `python -m scripts.generate`. Do not edit. */\n"
        "/* clang-format off */\n"
    )


def c_string(text: str) -> str:
    return json.dumps(text)


def c_bool(value: bool) -> str:
    return "true" if value else "false"


def dtype_mask(types: Iterable[str], pattern: str = "tensor({})") -> int:
    """One bit for each element type whose name, put into `pattern`, is among `types`."""
    allowed = set(types)
    return sum(1 << number for name, number in _DTYPES.items() if pattern.format(name) in allowed)


def dtype_names(mask: int) -> list[str]:
    return [name for name, number in _DTYPES.items() if mask >> number & 1]


class ArrayPool:
    """Constant C arrays, of which equal ones are written once."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, tuple[str, ...]], str] = {}

    def add(self, c_type: str, items: Iterable[str]) -> str:
        """The name of an array of `items`, or NULL when there are none."""
        key = (c_type, tuple(items))
        if not key[1]:
            return "NULL"
        return self._names.setdefault(key, f"a{len(self._names)}")

    def definitions(self) -> str:
        return "".join(
            f"static {c_type} const {name}[] = {{{', '.join(items)}}};\n"
            for (c_type, items), name in self._names.items()
        )

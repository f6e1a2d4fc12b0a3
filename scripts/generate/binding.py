"""The ctypes declarations of the Python package: one module for each public header."""

from __future__ import annotations

from itertools import takewhile

from .headers import Declaration, Header, Variable, read_headers

_BANNER = "# Generated from {} by `python -m scripts.generate`. Do not edit.\n"
_FOLDER = "python/onnxsurg/_capi"
_PLAIN = {
    "bool": "c_bool",
    "char": "c_char",
    "double": "c_double",
    "float": "c_float",
    "int": "c_int",
    "int32_t": "c_int32",
    "int64_t": "c_int64",
    "size_t": "c_size_t",
    "uint8_t": "c_uint8",
    "uint32_t": "c_uint32",
    "uint64_t": "c_uint64",
    "unsigned int": "c_uint",
}


def _python_name(declaration: Declaration) -> str:
    name = declaration.name.removeprefix("onnxsurg_")
    return name if declaration.kind == "function" else name.title().replace("_", "")


class _Module:
    def __init__(self, header: Header, known: dict[str, tuple[Header, Declaration]]) -> None:
        self.header = header
        self.known = known
        self.imports: set[str] = set()

    def ctype(self, variable: Variable) -> str:
        stars = variable.stars
        header, declaration = self.known.get(variable.base, (None, None))
        if variable.base == "void" and stars == 0:
            return "None"
        if variable.base == "char" and variable.const and stars > 0:
            name, stars = "ctypes.c_char_p", stars - 1
        elif variable.base == "void" or (declaration and declaration.kind == "opaque"):
            name, stars = "ctypes.c_void_p", stars - 1
        elif header is None or declaration is None:
            name = f"ctypes.{_PLAIN[variable.base]}"
        elif declaration.kind == "enum":
            name = "ctypes.c_int"
        else:
            name = _python_name(declaration)
            if header is not self.header:
                self.imports.add(f"from .{header.name}_h import {name}\n")
        return "ctypes.POINTER(" * stars + name + ")" * stars

    def enum(self, declaration: Declaration) -> str:
        words = zip(*(constant.split("_")[:-1] for constant in declaration.constants))
        shared = takewhile(lambda alike: len(set(alike)) == 1, words)
        skipped = sum(len(alike[0]) + 1 for alike in shared)
        members = (f"    {key[skipped:]} = {n}\n" for key, n in declaration.constants.items())
        base = "_library.ElementType" if declaration.name == "onnxsurg_dtype" else "enum.IntEnum"
        return f"class {_python_name(declaration)}({base}):\n{''.join(members)}"

    def struct(self, declaration: Declaration) -> str:
        fields = (f'        ("{v.name}", {self.ctype(v)}),\n' for v in declaration.variables)
        heading = f"class {_python_name(declaration)}(ctypes.Structure):\n"
        return f"{heading}    _fields_ = (\n{''.join(fields)}    )\n"

    def callable(self, declaration: Declaration) -> str:
        assert declaration.result
        variables = declaration.variables
        types = [self.ctype(variable) for variable in (declaration.result, *variables)]
        if declaration.kind == "callback":
            return f"{_python_name(declaration)} = ctypes.CFUNCTYPE({', '.join(types)})\n"

        if declaration.result.base == "onnxsurg_status":
            types[0] = "_library.STATUS"
        if variables and variables[0].base == "onnxsurg_model" and variables[0].const:
            types.append("reads_only=True")
        arguments = ", ".join([f'"{declaration.name}"', *types])
        return f"{_python_name(declaration)} = _library.Function({arguments})\n"

    def text(self) -> str:
        writers = {"enum": self.enum, "struct": self.struct}
        parts = [
            writers.get(declaration.kind, self.callable)(declaration)
            for declaration in self.header.declarations
            if declaration.kind != "opaque"
        ]
        return (
            _BANNER.format(f"{self.header.name}.h")
            + "import ctypes\nimport enum\n\nfrom .. import _library\n"
            + "".join(sorted(self.imports))
            + "".join(f"\n{part}" for part in parts)
        )


def generate() -> dict[str, str]:
    headers = read_headers()
    known = {d.name: (header, d) for header in headers for d in header.declarations}
    files = {f"{_FOLDER}/{header.name}_h.py": _Module(header, known).text() for header in headers}
    files[f"{_FOLDER}/__init__.py"] = _BANNER.format("the headers") + "".join(
        f"from .{header.name}_h import *\n" for header in headers
    )
    return files

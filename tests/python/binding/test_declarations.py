"""The binding agrees with the headers, by the C compiler's account, and covers them."""

import ctypes
import enum
import re
import subprocess

import onnxsurg
from onnxsurg import _capi, _errors
from onnxsurg._library import Function
from support import ROOT

HEADERS = "".join(path.read_text() for path in (ROOT / "include" / "onnxsurg").glob("*.h"))
DECLARED = vars(_capi)

# Python does these itself: it reads in bulk, numpy reads elements, and the rest are special cases.
NOT_NEEDED = {
    "arrays_save",
    "attribute_set_string",
    "data_int",
    "data_real",
    "graph_first_initializer",
    "graph_first_tensor",
    "last_error",
    "model_next_node",
    "model_set_opset",
    "node_input",
    "node_input_count",
    "node_is",
    "node_name",
    "node_op",
    "node_output_count",
    "report_append",
    "report_error_count",
    "tensor_name",
    "tensor_next",
    "tensor_next_initializer",
    "type_text",
}

# C++ has vectors and cheap calls, so it needs no counts or bulk reads, and calls C for the rest.
NOT_NEEDED_IN_CPP = {
    "differences_count",
    "dtype_from_name",
    "dtype_name",
    "dtype_size",
    "graph_first_node",
    "graph_last_node",
    "graph_node_count",
    "matches_count",
    "metadata_value",
    "model_half_type",
    "model_node_count",
    "name_matches",
    "nodes_inputs",
    "nodes_names",
    "nodes_ops",
    "nodes_outputs",
    "report_change_count",
    "report_finding_count",
    "rules_count",
    "suggest",
    "targets_count",
    "tensors_names",
    "tensors_types",
}


def c_name(name):
    return "onnxsurg" + re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", name)


def subclasses(base):
    return {n: v for n, v in DECLARED.items() if isinstance(v, type) and issubclass(v, base)}


def functions():
    return {name: value for name, value in DECLARED.items() if isinstance(value, Function)}


def passing(ctype):
    """How a value of that type is passed: its size, and whether it is a float."""
    size = 0 if ctype is None else ctypes.sizeof(ctype)
    return f"P<{size}, {int(ctype in (ctypes.c_float, ctypes.c_double))}>"


def test_the_compiler_agrees_on_every_signature_layout_and_constant():
    claims = []
    for function in functions().values():
        parts = ", ".join(map(passing, (function.native.restype, *function.parameters)))
        claims.append(f"std::is_same<decltype(signature({function.name})), List<{parts}>>::value")
    for name, struct in subclasses(ctypes.Structure).items():
        claims.append(f"sizeof({c_name(name)}) == {ctypes.sizeof(struct)}")
        for field, _ in struct._fields_:
            claims.append(f"offsetof({c_name(name)}, {field}) == {getattr(struct, field).offset}")
    for name, members in subclasses(enum.IntEnum).items():
        body = re.search(rf"typedef enum {c_name(name)} {{(.*?)}}", HEADERS, re.S)[1]
        constants = re.findall(r"(ONNXSURG_\w+) =", body)
        claims += [
            f"{constant} == {int(n)}" for constant, n in zip(constants, members, strict=True)
        ]

    source = """
        #include <onnxsurg/onnxsurg.h>
        #include <type_traits>
        template <size_t, bool> struct P {};
        template <class...> struct List {};
        template <class T>
        struct Of { using type = P<sizeof(T), std::is_floating_point<T>::value>; };
        template <> struct Of<void> { using type = P<0, false>; };
        template <class R, class... A>
        List<typename Of<R>::type, typename Of<A>::type...> signature(R (*)(A...));
    """ + "".join(f'static_assert({claim}, "");\n' for claim in claims)
    compiler = ["c++", "-std=c++11", "-xc++", "-fsyntax-only", f"-I{ROOT}/include", "-"]
    subprocess.run(compiler, input=source, text=True, check=True)


def test_every_function_of_the_headers_is_declared():
    in_headers = set(re.findall(r"^ONNXSURG_API[^;(]*?\bonnxsurg_(\w+)\(", HEADERS, re.M))
    assert set(functions()) == in_headers, "run `python -m scripts.generate`"


def test_every_function_is_used_by_the_package():
    sources = (ROOT / "python" / "onnxsurg").rglob("*.py")
    used = {
        name for path in sources for name in re.findall(r"(?:\bc|_capi)\.(\w+)", path.read_text())
    }
    unused = {name for name in functions() if not name.endswith("_options_init")} - used
    assert unused == NOT_NEEDED


def test_cpp_has_all_that_python_has():
    package = "".join(path.read_text() for path in (ROOT / "python" / "onnxsurg").rglob("*.py"))
    cpp = "".join(path.read_text() for path in (ROOT / "include").rglob("*.hpp"))
    in_python = set(re.findall(r"\bc\.(\w+)", package)) & set(functions())
    assert in_python - set(re.findall(r"\bonnxsurg_(\w+)", cpp)) == NOT_NEEDED_IN_CPP


def test_every_failure_has_an_exception():
    assert set(_errors.BY_STATUS) == set(_capi.Status) - {_capi.Status.OK}
    assert all(getattr(onnxsurg, error.__name__) is error for error in _errors.BY_STATUS.values())

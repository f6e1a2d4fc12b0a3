"""What tests/abi/frozen.ini lists is still there. scripts/abi does the same for the C symbols."""

import configparser
import ctypes
import inspect
import json
import operator
import re
import shutil
import subprocess

import pytest

import onnxsurg
from onnxsurg import _capi
from support import ROOT
from support.command import COMMAND

FROZEN = configparser.ConfigParser(delimiters=[":"])
FROZEN.optionxform = str
FROZEN.read_string((ROOT / "tests" / "abi" / "frozen.ini").read_text())


def lost(section, words_of):
    """The words of each entry that `words_of(entry)` lacks."""
    missing = {key: set(text.split()) - set(words_of(key)) for key, text in FROZEN[section].items()}
    return {key: words for key, words in missing.items() if words}


def python_words(path):
    """A function's parameters, numbered where they go by place; else the members."""
    thing = operator.attrgetter(path)(onnxsurg) if path != "onnxsurg" else onnxsurg
    if inspect.isroutine(thing):
        parameters = inspect.signature(thing).parameters.values()
        return [
            p.name if p.kind == p.KEYWORD_ONLY else f"{place}.{p.name}"
            for place, p in enumerate(parameters)
        ]
    return [*dir(thing), *getattr(thing, "__dataclass_fields__", ())]


def json_keys(value, prefix=""):
    if isinstance(value, list):
        return [key for item in value for key in json_keys(item, prefix)]
    pairs = value.items() if isinstance(value, dict) else ()
    return [key for k, v in pairs for key in (prefix + k, *json_keys(v, f"{prefix}{k}."))]


def ask(*words):
    return subprocess.run([COMMAND, *words], capture_output=True, text=True)


def printed_keys(words):
    return json_keys(json.loads(ask(*words.split(), "--json").stdout))


def takes(command, flag):
    return not re.search("has no option|no command", ask(command, flag).stderr)


def sized_structs():
    structs = (v for v in vars(_capi).values() if isinstance(v, type(ctypes.Structure)))
    return {s.__name__: s for s in structs if s._fields_[0][0] == "size"}


def fields_in_old_padding(struct, releases):
    """The fields that start within the `sizeof` of an earlier release."""
    ends = [len(" ".join(releases[: i + 1]).split()) for i in range(len(releases) - 1)]
    found = []
    for end in ends:
        old = type("Old", (ctypes.Structure,), {"_fields_": struct._fields_[:end]})
        name = struct._fields_[end][0]
        found += [name] if getattr(struct, name).offset < ctypes.sizeof(old) else []
    return found


def test_python_names_and_parameters():
    assert lost("python", python_words) == {}


def test_commands_and_flags():
    assert not takes("check", "--nonsense") and not takes("nonsense", "--json")
    flags = FROZEN["flags"]
    assert lost("flags", lambda c: [flag for flag in flags[c].split() if takes(c, flag)]) == {}


def test_json_keys():
    shutil.copytree(ROOT / "examples" / "models", ".", dirs_exist_ok=True)
    assert lost("json", printed_keys) == {}


def test_names_of_rewrites_checks_and_repairs():
    assert (
        lost("names", lambda page: re.findall(r"(?m)^\| \[?`?([\w-]+)", (ROOT / page).read_text()))
        == {}
    )


@pytest.mark.parametrize("name", sized_structs())
def test_a_struct_grows_only_past_its_old_size(name):
    struct, releases = sized_structs()[name], FROZEN["structs"][name].split("|")
    assert [field[0] for field in struct._fields_] == " ".join(releases).split()
    assert fields_in_old_padding(struct, releases) == []


def test_a_field_in_old_padding_is_noticed():
    releases = ["size size_limit all", "freeze_initializers"]
    assert fields_in_old_padding(_capi.FoldOptions, releases) == ["freeze_initializers"]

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


def fields_in_old_padding(struct, released):
    """Older callers leave their padding undefined, so no new field may lie in it."""
    old = type("Old", (ctypes.Structure,), {"_fields_": struct._fields_[: len(released)]})
    new = [field[0] for field in struct._fields_[len(released) :]]
    return [name for name in new if getattr(struct, name).offset < ctypes.sizeof(old)]


def test_python_names_and_parameters():
    assert lost("python", python_words) == {}


def test_commands_and_flags():
    assert not takes("check", "--nonsense") and not takes("nonsense", "--json")
    flags = FROZEN["flags"]
    assert lost("flags", lambda c: [flag for flag in flags[c].split() if takes(c, flag)]) == {}


def test_json_keys():
    shutil.copytree(ROOT / "examples" / "models", ".", dirs_exist_ok=True)
    assert lost("json", printed_keys) == {}


def test_a_rewrite_check_or_repair_keeps_its_name_or_the_changelog_says_so():
    pages = [*(ROOT / "docs").rglob("*.md"), *ROOT.glob("CHANGELOG.md")]
    words = re.findall(r"[\w-]+", " ".join(page.read_text(encoding="utf-8") for page in pages))
    assert lost("names", lambda _: words) == {}


@pytest.mark.parametrize("name", FROZEN["structs"])
def test_a_struct_grows_only_past_its_old_size(name):
    struct, released = getattr(_capi, name), FROZEN["structs"][name].split()
    assert [field[0] for field in struct._fields_[: len(released)]] == released
    assert fields_in_old_padding(struct, released) == []


def test_a_field_in_old_padding_is_noticed():
    released = ["size", "size_limit", "all"]
    assert "freeze_initializers" in fields_in_old_padding(_capi.FoldOptions, released)

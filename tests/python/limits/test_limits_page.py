import re
from pathlib import Path

from support import ROOT
from support.limits import HEADER, LIMITS

UNITS = {"": 1, " KiB": 1 << 10, " MiB": 1 << 20, " GiB": 1 << 30}


def test_the_page_gives_each_limit_its_value():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+)( \w+)? \| .+ \| .+ \|$", page, re.M)
    given = [(name, int(number.replace(",", "")) * UNITS[unit]) for name, number, unit in rows]
    assert len(given) > 10 and given == [(name, LIMITS[name]) for name, _ in given]


def test_every_limit_is_read_here_and_used_by_the_library():
    assert re.findall(r"LIMIT_(\w+)", HEADER) == list(LIMITS)
    sources = [path for path in (ROOT / "lib").rglob("*.[ch]") if path.name != "limits.h"]
    used = {name for path in sources for name in re.findall(rb"LIMIT_(\w+)", path.read_bytes())}
    assert [name for name in LIMITS if name.encode() not in used] == []


def test_every_limit_is_named_by_a_test():
    """As LIMIT_NAME in C. In Python, as LIMITS["NAME"], or as a case of `assert_both_sides`."""
    named = set()
    for path in (ROOT / "tests").rglob("*.c"):
        named.update(re.findall(r"\bLIMIT_(\w+)", path.read_text(encoding="utf-8")))
    for path in Path(__file__).parent.glob("test_*.py"):
        source = path.read_text(encoding="utf-8")
        named.update(re.findall(r'LIMITS\["(\w+)"\]', source))
        for cases in re.findall(r'"works_at",\s*\[(.*?)\]', source, re.S):
            named.update(re.findall(r"\w+", cases.upper()))
    assert [name for name in LIMITS if name not in named] == []

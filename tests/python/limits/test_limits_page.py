import re

from support import ROOT
from support.limits import HEADER, LIMITS

UNITS = {"": 1, " KiB": 1 << 10, " MiB": 1 << 20, " GiB": 1 << 30}


def test_the_page_gives_every_limit_with_its_value():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+)( \w+)? \| .+ \| .+ \|$", page, re.M)
    given = [(name, int(number.replace(",", "")) * UNITS[unit]) for name, number, unit in rows]
    assert given == list(LIMITS.items())


def test_every_limit_is_read_here_and_used_by_the_library():
    assert re.findall(r"LIMIT_(\w+)", HEADER) == list(LIMITS)
    sources = [path for path in (ROOT / "lib").rglob("*.[ch]") if path.name != "limits.h"]
    used = {name for path in sources for name in re.findall(rb"LIMIT_(\w+)", path.read_bytes())}
    assert [name for name in LIMITS if name.encode() not in used] == []

"""The values in lib/base/limits.h, and a check of both sides of one."""

from __future__ import annotations

import re
from collections.abc import Callable

from support.command import ROOT

HEADER = (ROOT / "lib" / "base" / "limits.h").read_text(encoding="utf-8")
LIMITS = {
    name: int(number) << int(shift or 0)
    for name, number, shift in re.findall(r"LIMIT_(\w+) = (\d+)(?: << (\d+))?,", HEADER)
}


def assert_both_sides(works_at: Callable[[int], object]) -> None:
    """`works_at` has the limit's name in lower case, and says whether a case of that size works."""
    limit = LIMITS[works_at.__name__.upper()]
    assert works_at(limit), "it fails at the limit"
    assert not works_at(limit + 1), "it works past the limit"


def chain(step: str, count: int, first: str = "x", last: str = "y") -> str:
    """`count` nodes in a row. In `step`, {} stands for the result of the node before."""
    names = [first, *(f"{last}_{i}" for i in range(1, count)), last]
    return "  ".join(f"{names[i + 1]} = {step.replace('{}', names[i])}" for i in range(count))


def listed(item: str, count: int, between: str = ", ") -> str:
    """`item` so many times, with its number in place of each #."""
    return between.join(item.replace("#", str(i)) for i in range(count))

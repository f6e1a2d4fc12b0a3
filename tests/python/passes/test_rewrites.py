"""Every built-in rewrite fires and keeps the results somewhere, and holds back somewhere else."""

import importlib
import pkgutil

import pytest

import rewrites
from support import run_json

CASES = [
    case
    for module in pkgutil.iter_modules(rewrites.__path__)
    for case in importlib.import_module(f"rewrites.{module.name}").CASES
]

# onnxruntime cannot judge these, so their cases are in repairs/.
TRIED_AS_REPAIRS = {"bernoulli", "expm1", "geglu", "log1p", "swiglu"}

# These take every valid node of their op.
NEVER_HOLD_BACK = {"bitwise", "bitwise_not", "compress", "eye_like"}


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: f"{case.rule}-{'fires' if case.must_fire else 'stays'}"
)
def test_rewrite(case):
    case.check()


def test_every_rewrite_has_both_kinds_of_case():
    names = [rule["name"] for rule in run_json("rewrite", "--list")["rules"]]
    wanted = {(name, must_fire) for name in names for must_fire in (True, False)}
    wanted -= {(f"lower_{op}", False) for op in TRIED_AS_REPAIRS | NEVER_HOLD_BACK}
    wanted -= {(f"lower_{op}", True) for op in TRIED_AS_REPAIRS}
    assert names
    assert sorted(wanted - {(case.rule, case.must_fire) for case in CASES}) == []

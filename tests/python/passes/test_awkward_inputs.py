"""Every repair and opset step passes the trial of support/trials.py, and no rewrite is left out.

The cases in rewrites/ take the same trial in test_rewrites.py. Of those in targets/*.cases, the
first to use each repair takes it; with ONNXSURG_EVERY_CASE=1 they all do.
"""

import importlib
import os
import pkgutil
import re

import onnx
import pytest

import repairs
import rewrites
from support import ROOT, random_feed
from support.awkward import outcomes_of
from support.rule_cases import read_cases
from support.trials import apply, read_list, unknown_misses

EVERY_CASE = bool(os.environ.get("ONNXSURG_EVERY_CASE"))

# These are too large to run, or draw random numbers.
NOT_RUN = re.compile(r"tensor-(too|very)-large|random-|dropout-(training|not-test)|.*bernoulli")


def cases_of(package):
    names = [module.name for module in pkgutil.iter_modules(package.__path__)]
    modules = [importlib.import_module(f"{package.__name__}.{name}") for name in names]
    return [case for module in modules for case in module.CASES]


REPAIRS = cases_of(repairs)


@pytest.mark.parametrize("case", REPAIRS, ids=lambda case: case.rule)
def test_repair(case):
    model = case.model()
    status, used, result = apply(model, case.command)
    assert (status, case.rule in used) == (0, True), used
    onnx.checker.check_model(result)
    if case.rule != "pad_to_upper_bound" and not NOT_RUN.match(case.rule):
        feed = random_feed(model, size=6)
        found = unknown_misses(case.rule, case.command, (model, result), feed)
        assert not found, "\n".join(found)

        # Where onnxruntime refuses the original, nothing was compared, but the result must run.
        (outcome,) = outcomes_of(result, [feed])
        assert not isinstance(outcome, str), outcome


def names_in_the_source():
    names = set()
    for path in (ROOT / "lib").rglob("*.rules"):
        names.update(re.findall(r"^rule (\w+)", path.read_text(encoding="utf-8"), re.MULTILINE))
    for path in (ROOT / "lib").rglob("*.c"):
        text = path.read_text(encoding="utf-8")
        for table in re.findall(r"const Rewrite \w+(?:\[\])? = (\{.*?\});", text, re.DOTALL):
            names.update(re.findall(r'\{\s*"([a-z0-9_]+)",\s*"', table))
    return names


def test_the_repairs_of_every_check_and_no_rewrite_is_left_out():
    tried = {case.rule for case in cases_of(rewrites) if case.must_fire}
    tried |= {case.rule for case in REPAIRS}
    found = []
    for case in read_cases():
        if case.fixable:
            model, command = case.model(broken=True), ("fix", "--target", case.target)
            _, used, result = apply(model, command)
            is_new = not used <= tried
            tried |= used
            if (is_new or EVERY_CASE) and not NOT_RUN.match(case.rule):
                found += unknown_misses(case.rule, command, (model, result), random_feed(model))

    exempt = {name for row in read_list("not_compared.txt") for name in row}
    names = names_in_the_source()
    found += [f"{name} needs a case in rewrites/ or repairs/" for name in names - tried - exempt]
    found += [f"{name} is listed, but is no rewrite" for name in exempt - names]
    assert not found, "\n".join(sorted(found))

"""A quick run of the random models. random_graphs/__main__.py is the long one."""

import pytest

from random_graphs.grown import grown_sample
from random_graphs.judge import commands_for, fault, reference_results
from random_graphs.mutated import mutated_sample

SEEDS = range(40)


@pytest.mark.parametrize("make", [grown_sample, mutated_sample])
def test_no_command_changes_what_a_random_model_computes(make):
    valid, faults = 0, []
    for seed in SEEDS:
        sample = make(seed)
        if expected := reference_results(sample):
            valid += 1
            commands = commands_for(seed)
            faults += [(seed, c, how) for c in commands if (how := fault(c, sample, expected))]
    assert faults == []
    assert valid > len(SEEDS) / 3

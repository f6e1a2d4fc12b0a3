"""A quick run of the random models. random_graphs/__main__.py is the long one."""

import pytest

from random_graphs.grown import grown_sample, selected_sample
from random_graphs.judge import apply, commands_for, fault, reference_results
from random_graphs.mutated import mutated_sample
from support import op_types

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


def test_padding_keeps_what_a_random_model_computes():
    command = ("fix", "--target", "trt8.6")
    padded, faults = 0, []
    for seed in SEEDS:
        sample = selected_sample(seed)
        if expected := reference_results(sample):
            padded += "NonZero" not in op_types(apply(command, sample.model))
            faults += [(seed, how)] if (how := fault(command, sample, expected)) else []
    assert faults == []
    assert padded > len(SEEDS) / 2

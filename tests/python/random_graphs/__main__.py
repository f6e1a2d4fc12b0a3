"""The long run: `PYTHONPATH=tests/python python -m random_graphs --seeds 0 20000`."""

from __future__ import annotations

import argparse
import contextlib
import copy
from collections.abc import Sequence

import onnx

from random_graphs.builder import names_read
from random_graphs.grown import Sample, grown_sample, selected_sample
from random_graphs.judge import apply, commands_for, fault, reference_results
from random_graphs.mutated import mutated_sample

KINDS = {"grown": grown_sample, "mutated": mutated_sample, "selected": selected_sample}


def with_outputs(sample: Sample, names: Sequence[str]) -> Sample:
    model = copy.deepcopy(sample.model)
    graph = model.graph
    del graph.output[:]
    graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    needed = set(names)
    for index, node in reversed(list(enumerate(graph.node))):
        if needed.intersection(node.output):
            needed.update(names_read(node))
        else:
            del graph.node[index]
    for index, weight in reversed(list(enumerate(graph.initializer))):
        if weight.name not in needed:
            del graph.initializer[index]
    return Sample(model, sample.feeds, sample.rule)


def fault_of(command: Sequence[str], sample: Sample) -> str | None:
    expected = reference_results(sample)
    return fault(command, sample, expected) if expected else None


def shrink(command: Sequence[str], sample: Sample) -> Sample:
    """The earliest tensor that shows a fault alone, or else as few outputs as do."""
    for name in [name for node in sample.model.graph.node for name in node.output if name]:
        if fault_of(command, smaller := with_outputs(sample, [name])):
            return smaller
    for name in [output.name for output in sample.model.graph.output]:
        others = [output.name for output in sample.model.graph.output if output.name != name]
        if fault_of(command, smaller := with_outputs(sample, others)):
            sample = smaller
    return sample


def show(title: str, command: Sequence[str], sample: Sample) -> None:
    sample = shrink(command, sample)
    print(f"== {title}, {' '.join(command)}: {fault_of(command, sample)}")
    print(onnx.printer.to_text(sample.model))
    if not isinstance(result := apply(command, sample.model), str):
        print("-- became", onnx.printer.to_text(result.graph), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs=2, type=int, default=[0, 1000], metavar=("FIRST", "END"))
    parser.add_argument("--kind", choices=KINDS, help="only one kind of model")
    parser.add_argument("--command", action="append", help='such as "simplify --target trt8.6"')
    options = parser.parse_args()
    chosen = [tuple(line.split()) for line in options.command or []]
    valid = faulty = 0
    with contextlib.suppress(KeyboardInterrupt):
        for seed in range(*options.seeds):
            commands = chosen or commands_for(seed)
            for kind in [options.kind] if options.kind else KINDS:
                sample = KINDS[kind](seed)
                if expected := reference_results(sample):
                    valid += 1
                    if failing := next((c for c in commands if fault(c, sample, expected)), None):
                        faulty += 1
                        show(f"{kind} {seed}", failing, sample)
    print(f"{valid} valid models, {faulty} with a fault")
    raise SystemExit(faulty > 0)


main()

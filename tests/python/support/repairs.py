"""Cases for a repair, or for a step of an opset conversion: a model on which it is used.

    repairs("lower_hardmax", "trt8.6", 17, "y = Hardmax<axis = 1>(float_2xNx3)")
    converts("split_by_sizes", 18, 13, "y, y2 = Split<num_outputs = 2>(float_N)")

support/rule_cases.py has the notation. The result must have no errors left. Options may follow the
target, as in "trt8.6 --enable align_mask".
"""

from __future__ import annotations

from dataclasses import dataclass

import onnx

from support.rule_cases import build


@dataclass(frozen=True)
class RepairCase:
    rule: str
    command: tuple[str, ...]
    opset: int
    text: str

    def model(self) -> onnx.ModelProto:
        return build(self.text, self.opset)


def repairs(rule: str, target: str, opset: int, text: str) -> RepairCase:
    return RepairCase(rule, ("fix", "--target", *target.split()), opset, text)


def converts(rule: str, opset: int, goal: int, text: str) -> RepairCase:
    return RepairCase(rule, ("convert", "--opset", str(goal)), opset, text)

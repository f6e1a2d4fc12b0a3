"""The repairs that only the measured targets use, each for a target with one check alone."""

from dataclasses import dataclass
from pathlib import Path

from scripts.probe.forms import Form, read_forms

from support.repairs import repairs

FORMS = """declared-size-named bool-constant cast-to-integer cast-to-bool broadcast-both-ways
    vector-arithmetic gelu-order attention-head-count axis-negative reduce-several-axes
    transpose-rank-7 gather-negative slice-backwards matmul-vector conv-without-kernel-shape
    conv-auto-pad conv-1d pool-without-strides resize-default-mapping lstm-without-state
    lstm-without-outputs pad-without-mode arg-drops-axis
    softmax-flattened equal-nan concat-vectors transpose-without-perm"""


@dataclass(frozen=True)
class FormCase:
    form: Form

    @property
    def rule(self):
        return self.form.repairs[0]

    @property
    def command(self):
        text = f'version 1\ntarget one "One"\n{self.form.check}\n'
        Path("one.target").write_text(text, encoding="utf-8")
        return ("fix", "--target-file", str(Path("one.target").resolve()))

    def model(self):
        return self.form.sample.model


CASES = [
    *(FormCase(read_forms()[name]) for name in FORMS.split()),
    repairs("less_as_greater", "mnn", 13, "y = Less(float_Nx3, float_3)"),
    repairs("unsqueeze_one_by_one", "opencv4", 11, "y = Unsqueeze<axes = [-1, 0]>(float_NxM)"),
    repairs(
        "unroll_loops",
        "tract",
        13,
        """y = Loop($3, $bool(1), float_2x3)
        <body = step (int64 i, bool go, float[2,3] h) => (bool more, float[2,3] next) {
            more = Identity(go)  next = Tanh(h)
        }>""",
    ),
]

"""The repairs that only the measured targets use, each for a target with one check alone."""

from dataclasses import dataclass
from pathlib import Path

from scripts.probe.forms import Form, read_forms

from support.repairs import repairs
from support.rule_cases import build

FORMS = """declared-size-named bool-constant cast-to-integer cast-to-bool broadcast-both-ways
    vector-arithmetic gelu-order attention-head-count axis-negative reduce-several-axes
    transpose-rank-7 gather-negative slice-backwards matmul-vector conv-without-kernel-shape
    conv-auto-pad conv-1d pool-without-strides resize-default-mapping lstm-without-state
    lstm-without-outputs pad-without-mode arg-drops-axis
    softmax-flattened equal-nan concat-vectors transpose-without-perm three-operands
    compare-broadcast vector-broadcast softsign-parts log-softmax-parts reshape-to-scalar
    reduce-empty-axes reduce-noop concat-constant-batch constant-batch reshape-rank-5
    pool-auto-pad conv-transpose-sized elements-negative recurrent-blank-output
    slice-without-axes matmul-one-element max-pool-pads-uneven resize-fraction-corners
    attention-scale"""


@dataclass(frozen=True)
class FormCase:
    form: Form
    text: str = ""  # A model in place of the form's sample.

    @property
    def rule(self):
        return self.form.repairs[0]

    @property
    def command(self):
        text = f'version 1\ntarget one "One"\n{self.form.check}\n'
        Path("one.target").write_text(text, encoding="utf-8")
        return ("fix", "--target-file", str(Path("one.target").resolve()))

    def model(self):
        return build(self.text, 13) if self.text else self.form.sample.model


CASES = [
    *(FormCase(read_forms()[name]) for name in FORMS.split()),
    FormCase(read_forms()["concat-input"], "y = Concat<axis = 0>(w_2, float_N)"),
    FormCase(read_forms()["constant-batch"], "y = MatMul(w_2x3x4x5, float_2x3x5x2)"),
    repairs(
        "compute_without_batch", "ncnn", 13, "c = Expand(w_4, $[2,1,4])  y = Add(float_2x3x4, c)"
    ),
    repairs("less_as_greater", "mnn", 13, "y = Less(float_Nx3, float_3)"),
    repairs("compare_difference", "mnn", 13, "y = Less(float_Nx1, float_M)"),
    repairs("lower_quantize", "opencv4", 13, "y = QuantizeLinear(float_2x3, $0.07, $uint8(9))"),
    repairs("reduce_one_by_one", "opencv4", 13, "y = ReduceL2<axes = [1,2,3]>(float_2x3x4x5)"),
    *(
        repairs(
            "slice_before_transpose",
            "ncnn",
            13,
            f"""heads = Reshape(float_2x5x24, $[2,5,3,2,4])
            parts = Transpose<perm = [2,0,3,1,4]>(heads)  {parts}""",
        )
        for parts in (
            "y = Gather(parts, $0)  y2 = Gather(parts, $-1)",
            """q, k, v = Split(parts, $[1,1,1])
            y = Squeeze(q, $[0])  y2 = Squeeze(k, $[0])  y3 = Squeeze(v, $[0])""",
        )
    ),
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

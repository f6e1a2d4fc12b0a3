import numpy as np

from support.rewrites import fires, noise, stays

X = "(float[N,3] x) => (y)"
IMAGE = "(float[N,2,4,4] x) => (y)"
FLAGS = "(bool[N,3] x) => (y)"
QUANTIZED = "(uint8[N,1,2,2] x) => (y)"
QLINEAR = "y = QLinearConv(x, step, zero, w, step, zero, step, zero, b)"
LEVELS = {"step": 0.5, "zero": np.uint8(0), "w": np.full((1, 1, 1, 1), 9, np.uint8)}

CASES = [
    fires("drop_identity", X, "t = Identity(x)  y = Relu(t)", leaves="Relu"),
    fires("drop_identity", X, "t = Relu(x)  y = Identity(t)", leaves="Relu"),
    stays("drop_identity", X, "y = Identity(x)"),
    stays("drop_identity", "(float[N] x) => (y, z)", "y = Relu(x)  z = Identity(y)"),
    fires("drop_dropout", X, "t, mask = Dropout(x, half)  y = Relu(t)", half=0.5, leaves="Relu"),
    fires("drop_dropout", X, "t = Dropout<ratio=0.3>(x)  y = Relu(t)", opset=10, leaves="Relu"),
    stays("drop_dropout", X, "t = Dropout(x, half, yes)  y = Relu(t)", half=0.5, yes=True),
    stays("drop_dropout", "(float[N] x) => (y, mask)", "t, mask = Dropout(x)  y = Relu(t)"),
    fires("drop_same_cast", X, "t = Cast<to=1>(x)  y = Relu(t)", leaves="Relu"),
    stays("drop_same_cast", X, "t = Cast<to=11>(x)  y = Relu(t)"),
    fires(
        "drop_neutral_operand",
        X,
        "a = Add(zeros, x)  b = Mul(a, one)  c = Div(b, one)  d = Pow(c, one)  y = Relu(d)",
        zeros=[0.0, 0.0, 0.0],
        one=1.0,
        leaves="Relu",
    ),
    fires("drop_neutral_operand", FLAGS, "a = And(yes, x)  y = Not(a)", yes=True, leaves="Not"),
    stays("drop_neutral_operand", X, "a = Sub(zero, x)  y = Relu(a)", zero=0.0),
    stays("drop_neutral_operand", X, "a = Add(x, tiny)  y = Relu(a)", tiny=1e-30),
    stays("drop_neutral_operand", X, "a = Mul(x, one)  y = Relu(a)", one=[[[1.0]]]),
    stays("drop_neutral_operand", "(float[N] x) => (y)", "a = Add(x, z)  y = Relu(a)", z=[0.0] * 2),
    fires("drop_repeated_operand", X, "a = Max(x, x)  y = Relu(a)", leaves="Relu"),
    stays("drop_repeated_operand", X, "a = Max(x, x, one)  y = Relu(a)", one=1.0),
    fires("drop_single_operand", X, "a = Sum(x)  y = Relu(a)", leaves="Relu"),
    stays("drop_single_operand", X, "a = Sum(x, x)  y = Relu(a)"),
    fires("drop_unbounded_clip", "(int64[N] x) => (y)", "a = Clip(x)  y = Neg(a)", leaves="Neg"),
    stays("drop_unbounded_clip", X, "a = Clip(x)  y = Neg(a)"),
    fires("drop_decided_where", X, "a = Where(c, k, x)  y = Neg(a)", c=False, k=2.0, leaves="Neg"),
    stays("drop_decided_where", X, "a = Where(c, k, x)  y = Neg(a)", c=True, k=2.0),
    stays("drop_decided_where", X, "y = Where(c, x, k)", c=[True, False, True], k=2.0),
    fires("drop_zero_bias", IMAGE, "y = Conv(x, w, b)", w=noise(2, 2, 1, 1), b=[0.0, 0.0]),
    fires("drop_zero_bias", X, "y = Gemm(x, w, b)", w=noise(3, 2), b=[0.0, 0.0]),
    fires("drop_zero_bias", QUANTIZED, QLINEAR, b=np.zeros(1, np.int32), **LEVELS),
    stays("drop_zero_bias", X, "y = Gemm(x, w, b)", w=noise(3, 2), b=[0.0, 0.0], opset=9),
    stays("drop_zero_bias", IMAGE, "y = Conv(x, w, b)", w=noise(2, 2, 1, 1), b=[0.0, 1.0]),
    fires(
        "drop_unit_reduction",
        "(float[N,1,3] x) => (y)",
        "y = ReduceSum<keepdims=0>(x, axes)",
        axes=[-2],
        leaves="Squeeze",
    ),
    fires(
        "drop_unit_reduction",
        X,
        "a = ReduceSum<noop_with_empty_axes=1>(x)  y = Neg(a)",
        leaves="Neg",
    ),
    stays("drop_unit_reduction", "(float[N,1] x) => (y)", "y = ReduceMax<axes=[0, 1]>(x)"),
    stays("drop_unit_reduction", X, "y = ReduceSum(x)"),
    fires("drop_unit_pool", IMAGE, "a = MaxPool<kernel_shape=[1,1]>(x)  y = Neg(a)", leaves="Neg"),
    stays("drop_unit_pool", IMAGE, "y = MaxPool<kernel_shape=[1,1], strides=[2,2]>(x)"),
]

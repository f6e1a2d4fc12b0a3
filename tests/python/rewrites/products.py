import numpy as np

from support.rewrites import fires, noise, stays

IMAGE = "(float[N,2,5,5] x) => (y)"
ROWS = "(float[N,4] x) => (y)"
TOKENS = "(float[N,3,4] x) => (y)"
MATRIX = {"w": noise(4, 6), "b": noise(6)}
KERNEL = noise(3, 2, 3, 3)
BORDER = [0, 0, 1, 1, 0, 0, 1, 1]
FLAT_GEMM = "r = Reshape(x, flat)  g = Gemm<transB=1>(r, w, b)  y = Reshape(g, back)"
LINEAR = {"w": noise(6, 4), "b": noise(6), "flat": [-1, 4]}
SIBLINGS = "p = MatMul(x, w)  q = MatMul(x, v)  y = Add(p, b)  z = Add(c, q)"
SCALED = "t = Transpose(x)  p = Mul(x, k)  q = Mul(t, k)  y = MatMul(p, q)"
SLICED = "s = Slice(table, zero, n, axes)  y = MatMul(s, w)"
LENGTH = [{"n": np.array([4])}]
CELL = {"w": noise(1, 8, 4), "r": noise(1, 8, 2), "one": [1], "two": [2]}
STATE = """n = Shape<start=1, end=2>(x)  s = Concat<axis=0>(one, n, two)
    h = ConstantOfShape<value=float[1]{%s}>(s)  y = LSTM<hidden_size=2>(x, w, r, , , h, h)"""

CASES = [
    fires(
        "pad_into_conv",
        IMAGE,
        "p = Pad(x, border)  y = Conv<pads=[1,0,0,2]>(p, w)",
        border=[0, 0, 1, 2, 0, 0, 0, 1],
        w=KERNEL,
        leaves="Conv",
    ),
    fires(
        "pad_into_conv",
        IMAGE,
        'p = Pad<pads=[0,0,1,1,0,0,1,1]>(x)  y = Conv<auto_pad="VALID">(p, w)',
        w=KERNEL,
        opset=10,
        leaves="Conv",
    ),
    stays(
        "pad_into_conv",
        IMAGE,
        'p = Pad<mode="reflect">(x, border)  y = Conv(p, w)',
        border=BORDER,
        w=KERNEL,
    ),
    stays(
        "pad_into_conv",
        IMAGE,
        "p = Pad(x, border, k)  y = Conv(p, w)",
        border=BORDER,
        k=1.0,
        w=KERNEL,
    ),
    stays(
        "pad_into_conv",
        IMAGE,
        "p = Pad(x, border)  y = Conv(p, w)",
        border=[0, 0, -1, 1, 0, 0, 1, 1],
        w=KERNEL,
    ),
    stays(
        "pad_into_conv",
        IMAGE,
        "p = Pad(x, border)  y = Conv(p, w)",
        border=[1, 0, 1, 1, 0, 0, 1, 1],
        w=KERNEL,
    ),
    fires(
        "pad_into_pool",
        IMAGE,
        "p = Pad(x, border)  y = AveragePool<kernel_shape=[3,3]>(p)",
        border=BORDER,
        leaves="AveragePool",
    ),
    fires(
        "pad_into_pool",
        IMAGE,
        "r = Relu(x)  p = Pad(r, border)  y = MaxPool<kernel_shape=[3,3], strides=[2,2]>(p)",
        border=BORDER,
        leaves="Relu MaxPool",
    ),
    stays(
        "pad_into_pool",
        IMAGE,
        "p = Pad(x, border)  y = MaxPool<kernel_shape=[3,3]>(p)",
        border=BORDER,
    ),
    stays(
        "pad_into_pool",
        IMAGE,
        "p = Pad(x, border)  y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1]>(p)",
        border=BORDER,
    ),
    fires("matmul_add_to_gemm", ROWS, "p = MatMul(x, w)  y = Add(b, p)", leaves="Gemm", **MATRIX),
    fires(
        "matmul_add_to_gemm",
        ROWS,
        "p = Gemm<beta=2.0>(x, w)  y = Add(p, b)",
        leaves="Gemm",
        **MATRIX,
    ),
    stays("matmul_add_to_gemm", TOKENS, "p = MatMul(x, w)  y = Add(b, p)", **MATRIX),
    stays("matmul_add_to_gemm", ROWS, "p = MatMul(x, w)  y = Add(b, p)", w=noise(4, 1), b=noise(6)),
    fires(
        "transpose_into_gemm",
        ROWS,
        "t = Transpose(x)  u = Transpose<perm=[1,0]>(x)  y = Gemm<transB=1>(t, u)",
        leaves="Gemm",
    ),
    stays("transpose_into_gemm", ROWS, "t = Transpose<perm=[0,1]>(x)  y = Gemm(t, w, b)", **MATRIX),
    fires(
        "reshaped_gemm_to_matmul", TOKENS, FLAT_GEMM, back=[-1, 3, 6], leaves="MatMul Add", **LINEAR
    ),
    fires(
        "reshaped_gemm_to_matmul",
        "(float[N,3,2,2] x) => (y)",
        FLAT_GEMM,
        back=[-1, 3, 6],
        leaves="Reshape MatMul Add",
        **LINEAR,
    ),
    stays("reshaped_gemm_to_matmul", TOKENS, FLAT_GEMM, back=[3, -1, 6], **LINEAR),
    fires("merge_matmul_scales", ROWS, SCALED, k=0.5, leaves="Transpose Mul MatMul"),
    stays("merge_matmul_scales", ROWS, SCALED, k=1e-20),
    fires(
        "slice_after_matmul",
        "(int64[1] n) => (y)",
        SLICED,
        table=noise(9, 4),
        zero=[0],
        axes=[0],
        w=noise(4, 3),
        feeds=LENGTH,
        leaves="Slice",
    ),
    stays(
        "slice_after_matmul",
        "(int64[1] n) => (y)",
        SLICED,
        table=noise(9, 5),
        zero=[0],
        axes=[1],
        w=noise(4, 3),
        feeds=LENGTH,
    ),
    fires(
        "bias_into_next_bias",
        TOKENS,
        "t = Add(x, k)  p = MatMul(t, w)  y = Add(p, b)",
        k=noise(4),
        leaves="MatMul Add",
        **MATRIX,
    ),
    stays(
        "bias_into_next_bias",
        TOKENS,
        "t = Add(x, k)  p = MatMul(t, w)  y = Add(p, b)",
        k=noise(3, 1),
        **MATRIX,
    ),
    fires(
        "einsum_to_matmul",
        TOKENS,
        'y = Einsum<equation="bij, jk -> bik">(x, w)',
        w=noise(4, 6),
        leaves="MatMul",
    ),
    stays("einsum_to_matmul", TOKENS, 'y = Einsum<equation="bij,jk->bki">(x, w)', w=noise(4, 6)),
    stays("einsum_to_matmul", TOKENS, 'y = Einsum<equation="bij,kj->bik">(x, w)', w=noise(4, 4)),
    fires(
        "merge_sibling_matmuls",
        "(float[N,3,4] x) => (y, z)",
        SIBLINGS,
        v=noise(4, 2),
        c=noise(2),
        leaves="MatMul Add Split",
        **MATRIX,
    ),
    fires(
        "merge_sibling_matmuls",
        "(float[N,3,4] x) => (y, z)",
        SIBLINGS,
        v=noise(4, 2),
        c=noise(3, 1),
        opset=11,
        leaves="MatMul Split Add Add",
        **MATRIX,
    ),
    stays(
        "merge_sibling_matmuls",
        "(float[N,3,4] x, float[4,2] v) => (y, z)",
        SIBLINGS,
        c=noise(2),
        **MATRIX,
    ),
    fires("drop_zero_state", "(float[3,N,4] x) => (y)", STATE % 0, leaves="LSTM", **CELL),
    stays("drop_zero_state", "(float[3,N,4] x) => (y)", STATE % 1, **CELL),
]

import numpy as np

from support.rewrites import fires, noise, stays

IMAGE = "(float[N,4,5,5] x) => (y)"
ROWS = "(float[N,4] x) => (y)"
TOKENS = "(float[N,3,4] x) => (y)"
KERNEL = {"w": noise(6, 4, 3, 3), "b": noise(6)}
MATRIX = {"w": noise(4, 6), "b": noise(6)}
NORM = {
    "s": noise(6, low=0.1),
    "o": noise(6, low=-2),
    "m": noise(6, low=-3),
    "v": noise(6, low=0.2),
}
NORMED = "y = BatchNormalization<epsilon=0.1>(t, s, o, m, v)"
COLUMN = noise(6, 1, 1)


def halved(weights):
    return {name: value.astype(np.float16) for name, value in weights.items()}


def norm_fires(signature, body, leaves, **weights):
    body = f"{body}  {NORMED}"
    return fires("batch_norm_into_weights", signature, body, leaves=leaves, **weights, **NORM)


CASES = [
    norm_fires(IMAGE, "t = Conv(x, w, b)", "Conv", **KERNEL),
    norm_fires(IMAGE, "t = Conv<group=2>(x, w)", "Conv", w=noise(6, 2, 3, 3)),
    norm_fires(IMAGE, "t = ConvTranspose<group=2>(x, w)", "ConvTranspose", w=noise(4, 3, 2, 2)),
    norm_fires(ROWS, "t = Gemm<alpha=2.0, beta=0.5>(x, w, b)", "Gemm", **MATRIX),
    norm_fires(ROWS, "t = Gemm<transB=1>(x, w)", "Gemm", w=noise(6, 4)),
    norm_fires(
        TOKENS,
        "p = MatMul(x, w)  t = Transpose<perm=[0,2,1]>(p)",
        "MatMul Add Transpose",
        w=noise(4, 6),
    ),
    fires(
        "batch_norm_into_weights",
        "(float16[N,4,5,5] x) => (y)",
        f"t = Conv(x, w, b)  {NORMED}",
        tolerance=5e-3,
        **halved(KERNEL | NORM),
    ),
    stays(
        "batch_norm_into_weights",
        "(float[N,4,5,5] x) => (y, t)",
        f"t = Conv(x, w, b)  {NORMED}",
        **KERNEL,
        **NORM,
    ),
    stays(
        "batch_norm_into_weights",
        "(float[N,6,4] x) => (y)",
        f"t = MatMul(x, w)  {NORMED}",
        w=noise(4, 6),
        **NORM,
    ),
    fires(
        "scale_into_weights",
        IMAGE,
        "t = Conv(x, w, b)  y = Mul(k, t)",
        k=COLUMN,
        leaves="Conv",
        **KERNEL,
    ),
    fires(
        "scale_into_weights",
        TOKENS,
        "p = MatMul(x, w)  t = Add(b, p)  r = Reshape(t, to)  y = Div(r, k)",
        to=[0, 3, 2, 3],
        k=3.0,
        leaves="MatMul Add Reshape",
        **MATRIX,
    ),
    fires(
        "scale_into_weights",
        TOKENS,
        "p = MatMul(x, w)  t = Sub(p, b)  r = Transpose<perm=[2,0,1]>(t)  y = Mul(r, k)",
        k=COLUMN,
        leaves="MatMul Add Transpose",
        **MATRIX,
    ),
    fires(
        "scale_into_weights",
        TOKENS,
        "t = LayerNormalization(x, g, g)  y = Mul(t, k)",
        g=noise(4),
        k=0.3,
        leaves="LayerNormalization",
    ),
    fires(
        "scale_into_weights", ROWS, "t = Div(x, g)  y = Mul(t, k)", g=noise(4), k=0.3, leaves="Mul"
    ),
    stays("scale_into_weights", IMAGE, "t = Conv(x, w, b)  y = Mul(t, k)", k=noise(3), **KERNEL),
    stays("scale_into_weights", IMAGE, "t = Conv(x, w, b)  y = Div(k, t)", k=COLUMN, **KERNEL),
    stays("scale_into_weights", ROWS, "t = MatMul(x, w)  y = Div(t, k)", w=noise(4, 6), k=0.0),
    stays("scale_into_weights", ROWS, "t = Div(x, k)  u = Mul(t, k)  y = Floor(u)", k=255.0),
    stays("scale_into_weights", ROWS, "t = MatMul(x, w)  y = Mul(t, k)", w=noise(4, 1), k=noise(6)),
    stays(
        "scale_into_weights",
        "(float16[N,4] x) => (y)",
        "t = MatMul(x, w)  y = Mul(t, k)",
        **halved({"w": noise(4, 6), "k": np.array(1e-4)}),
    ),
    fires(
        "shift_into_bias",
        IMAGE,
        "t = Conv(x, w)  y = Sub(t, k)",
        w=KERNEL["w"],
        k=2.0,
        leaves="Conv",
    ),
    fires(
        "shift_into_bias",
        IMAGE,
        "t = Conv(x, w, b)  y = Add(t, k)",
        k=COLUMN,
        leaves="Conv",
        **KERNEL,
    ),
    fires(
        "shift_into_bias",
        TOKENS,
        "p = MatMul(x, w)  t = Add(p, b)  y = Add(t, b)",
        leaves="MatMul Add",
        **MATRIX,
    ),
    stays("shift_into_bias", TOKENS, "p = MatMul(x, w)  y = Add(p, b)", **MATRIX),
    stays("shift_into_bias", ROWS, "t = Add(x, big)  y = Sub(t, big)", big=2.0**23),
    stays("shift_into_bias", ROWS, "t = Gemm(x, w, b)  y = Add(t, k)", k=1e-12, **MATRIX),
    stays("scale_into_weights", ROWS, "t = Gemm(x, w, b)  y = Mul(t, k)", k=1e5, **MATRIX),
    stays("scale_into_weights", ROWS, "t = Gemm(x, w)  y = Mul(t, k)", k=1e6, w=noise(4, 6) * 1e34),
    # Only the last weight would overflow, far past the first piece that is read; or all vanish.
    *(
        stays("scale_into_weights", ROWS, "t = Gemm(x, w)  y = Mul(t, k)", k=k, w=w)
        for k, w in [
            (1e6, np.float32([1] * 4095 + [-1e34]).reshape(4, 1024)),
            (1e-6, noise(4, 1024) * 1e-28),
        ]
    ),
    *(
        stays(
            "scale_into_weights",
            ROWS,
            "t = Gemm<transB=1>(x, w)  y = Mul(t, k)",
            k=np.float32(k),
            w=np.float32([[1] * 4, [1] * 4, [1, 1, 1, 1e34]])[order],
        )
        for k, order in [([0.5, 2, 1e6], [0, 1, 2]), ([2, 1e6, 0.5], [0, 2, 1])]
    ),
    stays(
        "input_affine_into_weights", ROWS, "t = Sub(x, k)  y = Gemm(t, w, b)", k=48.8566, **MATRIX
    ),
    stays(
        "input_affine_into_weights",
        ROWS,
        "t = Sub(x, k)  y = Gemm(t, w)",
        k=0.5,
        w=noise(4, 6) * 1e4,
    ),
    stays(
        "batch_norm_into_weights",
        ROWS,
        f"t = Gemm(x, w, b)  {NORMED}",
        **MATRIX,
        **{**NORM, "m": noise(6) * 1e5},
    ),
    fires(
        "input_affine_into_weights",
        IMAGE,
        "c = Sub(x, m)  t = Div(c, s)  y = Conv(t, w, b)",
        m=noise(4, 1, 1),
        s=noise(4, 1, 1, low=0.2),
        leaves="Conv",
        **KERNEL,
    ),
    fires(
        "input_affine_into_weights",
        ROWS,
        "c = Mul(x, s)  t = Add(c, s)  y = Gemm<transB=1>(t, w)",
        s=noise(4),
        w=noise(6, 4),
        leaves="Gemm",
    ),
    fires(
        "input_affine_into_weights",
        TOKENS,
        "t = Mul(x, s)  y = MatMul(t, w)",
        s=noise(4),
        w=noise(4, 6),
        leaves="MatMul",
    ),
    stays(
        "input_affine_into_weights",
        IMAGE,
        "t = Add(x, k)  y = Conv<pads=[1,1,1,1]>(t, w, b)",
        k=1.0,
        **KERNEL,
    ),
    stays(
        "input_affine_into_weights",
        TOKENS,
        "e = Exp(x)  u = Div(x, e)  t = Mul(u, s)  y = MatMul(t, w)",
        s=noise(4),
        w=noise(4, 6),
    ),
]

from support.rewrites import fires, noise, stays

SEQUENCES = "(float[N,3,4] x) => (float[N,3,1,2] y)"
CELL = {"w": noise(1, 6, 4), "r": noise(1, 6, 2)}
STEPS_FIRST = """t = Transpose<perm=[1,0,2]>(x)  s = GRU<hidden_size=2>(t, w, r)
    y = Transpose<perm=[2,0,1,3]>(s)"""

CASES = [
    fires(
        "lower_batch_first",
        SEQUENCES,
        "y = GRU<hidden_size=2, layout=1>(x, w, r)",
        reference=STEPS_FIRST,
        leaves="Transpose GRU Transpose",
        **CELL,
    ),
    stays("lower_batch_first", SEQUENCES, STEPS_FIRST, **CELL),
]

"""Sizes that depend on data, whose count drops out. TensorRT 8.4 has no NonZero at all."""

from support.repairs import repairs

# `at` lists the rows of x whose first element is positive, and `rows` holds them.
PICK = """first = Gather<axis = 1>(float_Nx4, $0)  wanted = Greater(first, $0.)
          found = NonZero(wanted)  at = Squeeze(found, $[0])  rows = Gather(float_Nx4, at)
"""
BOXES = """low = Abs(float_1x9x2)  high = Add(low, $1.)  boxes = Concat<axis = 2>(low, high)
"""

# As torchvision writes it.
BATCHED_NMS = """n = Size(rows)  none = Equal(n, $0)
    kept = If(none) <then_branch = a () => (int64[0] no) { no = Identity($int64[]) },
                     else_branch = b () => (int64[?] some) {
        shift = ReduceMax<keepdims = 0>(rows)  moved = Add(rows, shift)
        boxes = Unsqueeze(moved, $[0])  column = Gather<axis = 1>(rows, $1)
        scores = Unsqueeze(column, $[0,1])
        three = NonMaxSuppression(boxes, scores, $[99], $[0.1], $[-9.])
        some = Gather<axis = 1>(three, $2) }>
    r = Gather(rows, kept)"""
# As torchvision pastes masks: each is resized to its box, cut to the image and surrounded by zeros.
PASTE = """
    sizes = Shape(float_HxW)  none_yet = Concat<axis = 0>($[0], sizes)
    canvas = ConstantOfShape(none_yet)
    height = Slice(sizes, $[0], $[1])  width = Slice(sizes, $[1], $[2])
    all_sizes = Shape(masks)  trips = Gather(all_sizes, $0)
    y = Loop(trips, $bool(1), canvas) <
        body = b (int64 i, bool go, float[?,?,?] earlier) => (bool on, float[?,?,?] next) {
            on = Identity($bool(1))  mask = Gather(masks, i)  box = Gather(corners, i)
            bx = Gather(box, $[0])  by = Gather(box, $[1])
            w = Gather(box, $[2])  h = Gather(box, $[3])
            wanted_size = Concat<axis = 0>($[1,1], h, w)  batch = Unsqueeze(mask, $[0])
            resized = Resize<mode = "linear">(batch, "", "", wanted_size)
            plane = Squeeze(resized, $[0,1])
            left = Max(bx, $[0])  top = Max(by, $[0])  dx = Sub(left, bx)  dy = Sub(top, by)
            starts = Concat<axis = 0>(dy, dx)  cut = Slice(plane, starts, $[9999,-1])
            cut_size = Shape(cut)  cut_width = Gather(cut_size, $[1])
            above_size = Concat<axis = 0>(top, cut_width)  above = ConstantOfShape(above_size)
            below_size = Concat<axis = 0>(height, cut_width)  below = ConstantOfShape(below_size)
            tall = Concat<axis = 0>(above, cut, below)  band = Slice(tall, $[0], height)
            before_size = Concat<axis = 0>(height, left)  before = ConstantOfShape(before_size)
            after = ConstantOfShape(sizes)
            wide = Concat<axis = 1>(before, band, after)  image = Slice(wide, $[0], width, $[1])
            item = Unsqueeze(image, $[0])  next = Concat<axis = 0>(earlier, item) }>"""
MASKS = """masks = Tanh(float_Nx1x4x3)  some = Greater(float_Nx4, $0.)
           corners = Where(some, $[2,1,7,2], $[-1,-2,2,9])
"""


def picked(nodes, target="trt8.4"):
    return repairs("pad_data_dependent", target, 17, PICK + nodes)


def summed(nodes, target="trt8.4"):
    """Weighs each row of `r` by its place, so that the order of the rows matters."""
    weighing = """sizes = Shape(r)  length = Gather(sizes, $0)  places = Range($0, length, $1)
                  floats = Cast<to = 1>(places)  weights = Cos(floats)  turned = Transpose(r)
                  weighed = Mul(turned, weights)  y = ReduceSum(weighed, $[-1])"""
    return picked(f"{nodes}  {weighing}", target)


CASES = [
    *[
        picked(f"e = Exp(rows)  y = {op}<axes = [0]>(e)")
        for op in ("ReduceMean", "ReduceMax", "ReduceMin", "ReduceProd", "ReduceL2")
    ],
    picked("e = Exp(rows)  y = ArgMin<axis = 0>(e)"),
    picked("n = Size(rows)  real = Cast<to = 1>(n)  total = ReduceSum(rows)  y = Div(total, real)"),
    picked("e = Exp(rows)  y, y2 = TopK<axis = 0>(e, $[1])"),
    picked("y = Gather(rows, $-1)"),
    picked("e = Exp(rows)  t = Transpose(e)  y = MatMul(t, rows)"),
    picked("d = MatMul(rows, w_4x4)  i = Transpose(found)  y = ScatterND(float_Nx4, i, d)"),
    picked(
        """e = Exp(rows)  i = Unsqueeze(at, $[1])  s = Shape(e)  every = Expand(i, s)
           y = ScatterElements(float_Nx4, every, e)"""
    ),
    picked("run = CumSum(rows, $0)  y = ReduceSum(run, $[0])", "trt8.6"),
    summed("r = Softmax<axis = 0>(rows)"),
    summed("r = Slice(rows, $[1], $[-1])"),
    summed("r = Slice(rows, $[1], $[99], $[0], $[2])"),
    summed("t = Transpose(rows)  r = Reshape(t, $[-1])"),
    summed("e = Exp(rows)  two = Reshape(e, $[2,-1])  r = Transpose(two)"),
    picked("column = Gather<axis = 1>(rows, $1)  y = MatMul(column, w_1x3)"),
    summed("r = Slice(rows, $[-2], $[5])"),
    summed("e = Exp(rows)  r = Concat<axis = 0>(e, w_1x4, rows)"),
    summed("e = Exp(rows)  r = Reshape(e, $[-1,2])"),
    summed("k = Shape<end = 1>(rows)  s = Concat<axis = 0>(k, $[2,2])  r = Reshape(rows, s)"),
    summed("s = Shape(rows)  ones = ConstantOfShape<value = float[1]{1}>(s)  r = Add(rows, ones)"),
    summed("k = Size(at)  i = Range($0, k, $1)  r = Gather(float_Nx4, i)"),
    summed("n = Add(at, $1)  q = Div($12, n)  r = Cast<to = 1>(q)"),
    summed(
        """t = Transpose(rows)  s = MatMul(rows, t)  p = Softmax(s)  r = MatMul(p, rows)""",
    ),
    summed("m = Less(rows, $0.5)  n = NonZero(m)  i = Transpose(n)  r = GatherND(rows, i)"),
    picked("m = Less(rows, $0.5)  y = NonZero(m)", "trt8.6"),
    # Two counts, of which one may be 1.
    summed(
        "m = Less(first, $0.)  n = NonZero(m)  i = Transpose(n)  f = Cast<to = 1>(i)"
        "  r = Add(rows, f)"
    ),
    repairs(
        "pad_data_dependent",
        "trt8.4",
        17,
        """m = Greater(float_50x41, $0.)  n = NonZero(m)  f = Cast<to = 1>(n)
           run = CumSum(f, $1)  y = ReduceMean<axes = [1]>(run)""",
    ),
    repairs(
        "pad_data_dependent",
        "trt8.6",
        17,
        """m = Greater(float_7, $0.)  ones = Cast<to = 7>(m)  k = ReduceSum(ones)
           head = Slice(float_7, $[0], k)  y = ReduceSum(head)""",
    ),
    repairs(
        "pad_data_dependent",
        "trt10",
        17,
        BOXES
        + """kept = NonMaxSuppression(boxes, float_1x2x9, $[3], $[0.3], $[0.1])
             i = Gather<axis = 1>(kept, $2)  b = Gather<axis = 1>(boxes, i)  run = CumSum(b, $1)
             y = ReduceSum(run, $[1])""",
    ),
    summed(BATCHED_NMS, "trt8.6 --skip pad_until_outputs"),
    repairs("pad_until_outputs", "trt8.6", 17, PICK + BATCHED_NMS + "  y = Exp(r)  y2 = Neg(kept)"),
    repairs(
        "slice_by_mask",
        "trt8.6",
        17,
        """m = Greater(float_N, $0.)  ones = Cast<to = 7>(m)  k = ReduceSum(ones)  n = Sub(k, $2)
           y = Slice(float_N, $[1], n)""",
    ),
    repairs(
        "range_by_mask",
        "trt8.6",
        17,
        "m = Greater(float_9, $0.)  n = NonZero(m)  k = Size(n)  y = Range($0, k, $1)",
    ),
    repairs(
        "pad_data_dependent",
        "trt8.4",
        17,
        """y = Loop($2, $bool(1), float_N) <
               body = b (int64 i, bool go, float[?] x) => (bool on, float[?] next) {
                   on = Identity(go)  m = Greater(x, $0.)  n = NonZero(m)  v = Gather(x, n)
                   total = ReduceSum<keepdims = 0>(v)  next = Sub(x, total) }>""",
    ),
    repairs("lower_pasting_loop", "trt8.6", 17, MASKS + PASTE),
    repairs(
        "lower_pasting_loop",
        "trt10",
        17,
        MASKS.replace("7,2]", "7,1]")
        + PASTE.replace(
            '"linear"', '"linear", coordinate_transformation_mode = "pytorch_half_pixel"'
        ),
    ),
    repairs(
        "lower_pasting_loop",
        "trt8.6",
        17,
        MASKS
        + PASTE.replace("Identity($bool(1))", "Identity(go)").replace(
            "left = Max(bx, $[0])", "least = Squeeze(bx)  left = Clip($[0], least)"
        ),
    ),
    repairs("pad_to_upper_bound", "trt8.4 --enable pad_to_upper_bound", 17, PICK + "y = Exp(rows)"),
]

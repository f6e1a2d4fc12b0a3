"""The lowerings of ops that few models have. Their further forms are tried in repairs/."""

import numpy as np

from support.rewrites import fires, noise, stays

X = "(float[N,6] x) => (y)"
INTEGERS = "(int32[N,6] x, int32[N,6] z) => (y)"
UNRANKED = "(float[] x) => (float[] y)"
IMAGE = "(float[2,3,4,5] x) => (y)"
SIGNAL = "(float[2,16,1] x) => (y)"
STATISTICS = {"s": noise(3), "b": noise(3, low=0), "m": noise(3, low=-2), "v": noise(3, low=0.5)}
REGIONS = {"rois": [[0.0, 0.5, 3.0, 2.5]], "batch": [1]}
PIECES = "items = SplitToSequence<axis=1>(x, two)"
LIST = "(seq(float[2]) items) => (float[?] y)"


def roi_align(ratio):
    return f"y = RoiAlign<output_height=2, output_width=2, sampling_ratio={ratio}>(x, rois, batch)"


CASES = [
    fires(
        "lower_bit_shift",
        "(uint8[N] x) => (y)",
        'y = BitShift<direction="LEFT">(x, n)',
        n=np.uint8(3),
    ),
    stays("lower_bit_shift", "(uint64[N] x) => (y)", 'y = BitShift<direction="LEFT">(x, x)'),
    fires("lower_bitwise", INTEGERS, "y = BitwiseXor(x, z)", opset=18),
    fires("lower_bitwise_not", INTEGERS, "y = BitwiseNot(x)", opset=18, leaves="Sub"),
    fires("lower_center_crop_pad", IMAGE, "y = CenterCropPad(x, to)", opset=18, to=[2, 2, 7, 2]),
    stays("lower_center_crop_pad", X, "y = CenterCropPad(x, to)", opset=18, to=[2, 2]),
    fires("lower_compress", X, "y = Compress<axis=1>(x, keep)", keep=[True, False, True]),
    fires("lower_dft", SIGNAL, "y = DFT(x)", tolerance=1e-4),
    stays("lower_dft", "(float[2,N,1] x) => (y)", "y = DFT(x)"),
    fires("lower_eye_like", X, "y = EyeLike<k=1>(x)"),
    fires("lower_hardmax", X, "y = Hardmax(x)"),
    stays("lower_hardmax", UNRANKED, "y = Hardmax(x)"),
    fires("lower_reverse_sequence", IMAGE, "y = ReverseSequence(x, n)", n=[2, 1, 2]),
    stays("lower_reverse_sequence", UNRANKED, "y = ReverseSequence(x, n)", n=[2, 1, 2]),
    fires("lower_roi_align", IMAGE, roi_align(2), **REGIONS),
    stays("lower_roi_align", IMAGE, roi_align(0), **REGIONS),
    fires("lower_sequence_at", X, f"{PIECES}  y = SequenceAt(items, two)", two=2),
    stays("lower_sequence_at", LIST, "y = SequenceAt(items, two)", two=2),
    fires("lower_sequence_concat", X, f"{PIECES}  y = ConcatFromSequence<axis=1>(items)", two=2),
    stays("lower_sequence_concat", X, f"{PIECES}  y = ConcatFromSequence<axis=0>(items)", two=2),
    fires("lower_sequence_length", X, f"{PIECES}  y = SequenceLength(items)", two=2),
    stays("lower_sequence_length", "(seq(float[2]) s) => (int64 y)", "y = SequenceLength(s)"),
    fires("lower_stft", SIGNAL, "y = STFT(x, step, w)", step=4, w=noise(8), tolerance=1e-4),
    stays(
        "lower_stft",
        "(float[2,16,2] x) => (y)",
        "y = STFT<onesided=0>(x, step, w)",
        step=4,
        w=noise(8),
    ),
    fires(
        "lower_training_batch_norm",
        IMAGE,
        "y, mean, variance = BatchNormalization<training_mode=1>(x, s, b, m, v)",
        **STATISTICS,
    ),
    stays(
        "lower_training_batch_norm", IMAGE, "y = BatchNormalization(x, s, b, m, v)", **STATISTICS
    ),
    fires("lower_unique", X, "y = Unique(x)"),
    stays("lower_unique", X, "y = Unique<axis=0>(x)"),
]

"""Computes what depends on no input. No runtime is needed."""

import onnxsurg

onnxsurg.fold("net.onnxtxt").save("out.onnx")

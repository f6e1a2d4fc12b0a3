"""Computes with shapes. Sizes are inferred as expressions, at the line that makes them."""

import onnxsurg

model = onnxsurg.Model(opset=17)
op = model.graph.op
image = model.graph.add_input("image", "float32", ["batch", 3, "height", 5])

leading = op.Shape(image, end=2)
area = op.ReduceProd(op.Shape(image, start=2), axes=[0])
rows = op.Reshape(image, op.Concat(leading, area, axis=0), allowzero=1)
print(rows.shape)  # ('batch', 3, '5*height')

model.graph.add_output(rows, "rows")
model.save("out.onnx")

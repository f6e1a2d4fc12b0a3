/* libonnxsurg: load, check, repair, simplify and edit ONNX models. This includes every header. */
#ifndef ONNXSURG_ONNXSURG_H
#define ONNXSURG_ONNXSURG_H

#include <onnxsurg/attribute.h>
#include <onnxsurg/base.h>
#include <onnxsurg/buffer.h>
#include <onnxsurg/builder.h>
#include <onnxsurg/bulk.h>
#include <onnxsurg/check.h>
#include <onnxsurg/convert.h>
#include <onnxsurg/data.h>
#include <onnxsurg/diff.h>
#include <onnxsurg/edit.h>
#include <onnxsurg/explain.h>
#include <onnxsurg/extract.h>
#include <onnxsurg/file.h>
#include <onnxsurg/fold.h>
#include <onnxsurg/function.h>
#include <onnxsurg/graph.h>
#include <onnxsurg/infer.h>
#include <onnxsurg/kernel.h>
#include <onnxsurg/merge.h>
#include <onnxsurg/metadata.h>
#include <onnxsurg/model.h>
#include <onnxsurg/node.h>
#include <onnxsurg/precision.h>
#include <onnxsurg/print.h>
#include <onnxsurg/processing.h>
#include <onnxsurg/reduce.h>
#include <onnxsurg/report.h>
#include <onnxsurg/rewrite.h>
#include <onnxsurg/run.h>
#include <onnxsurg/shape_rule.h>
#include <onnxsurg/simplify.h>
#include <onnxsurg/summary.h>
#include <onnxsurg/target.h>
#include <onnxsurg/tensor.h>
#include <onnxsurg/type.h>
#include <onnxsurg/verify.h>

#endif

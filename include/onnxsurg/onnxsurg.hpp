/*
 * The C++11 API: ownership, ranges, a builder, callbacks and exceptions around the C API.
 *
 * Every class is a shared reference: a copy is the same object, and keeps it alive. Lists are
 * vectors, so a loop over one may edit the graph. Options are the C structs, which options() fills
 * in. get() and handle() give what the C functions take, and require() throws for their status.
 * Each method does what the C function that it calls says.
 *
 * What a callback gets is only lent for the call. An exception in a callback stops the tool, and
 * comes out of it as itself.
 */
#ifndef ONNXSURG_ONNXSURG_HPP
#define ONNXSURG_ONNXSURG_HPP

#include <onnxsurg/cpp/builder.hpp>
#include <onnxsurg/cpp/custom_ops.hpp>
#include <onnxsurg/cpp/model.hpp>
#include <onnxsurg/cpp/rules.hpp>
#include <onnxsurg/cpp/tools.hpp>

#endif

/* The tables of rows, by folder. op.c lists them for the search. */
#pragma once

#include "ops/op.h"

extern const OpFamily concat_family;
extern const OpFamily constant_family;
extern const OpFamily expand_family;
extern const OpFamily gather_family;
extern const OpFamily optional_family;
extern const OpFamily pad_family;
extern const OpFamily pattern_family;
extern const OpFamily random_family;
extern const OpFamily range_family;
extern const OpFamily reshape_family;
extern const OpFamily scatter_family;
extern const OpFamily select_family;
extern const OpFamily sequence_family;
extern const OpFamily sequence_parts_family;
extern const OpFamily slice_family;
extern const OpFamily transpose_family;
extern const OpFamily unique_family;

extern const OpFamily activation_family;
extern const OpFamily arithmetic_family;
extern const OpFamily choice_family;
extern const OpFamily conversion_family;
extern const OpFamily cumulative_family;
extern const OpFamily einsum_family;
extern const OpFamily logic_family;
extern const OpFamily matrix_family;
extern const OpFamily normalization_family;
extern const OpFamily packing_family;
extern const OpFamily quantization_family;
extern const OpFamily ranking_family;
extern const OpFamily reduction_family;
extern const OpFamily softmax_family;
extern const OpFamily unary_family;

extern const OpFamily attention_family;
extern const OpFamily classical_family;
extern const OpFamily convolution_family;
extern const OpFamily detection_family;
extern const OpFamily loss_family;
extern const OpFamily microsoft_attention_family;
extern const OpFamily microsoft_convolution_family;
extern const OpFamily microsoft_family;
extern const OpFamily microsoft_pooling_family;
extern const OpFamily microsoft_recurrent_family;
extern const OpFamily microsoft_unofficial_family;
extern const OpFamily plugin_family;
extern const OpFamily pooling_family;
extern const OpFamily recurrent_family;
extern const OpFamily resize_family;
extern const OpFamily rotary_family;
extern const OpFamily sampling_family;
extern const OpFamily signal_family;
extern const OpFamily string_family;
extern const OpFamily trt_plugin_family;

extern const OpFamily branch_family;
extern const OpFamily loop_family;

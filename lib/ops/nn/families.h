/* The families of this folder. */
#pragma once

#include "ops/op.h"

extern const OpFamily attention_family;
extern const OpFamily classical_family;
extern const OpFamily convolution_family;
extern const OpFamily detection_family;
extern const OpFamily loss_family;
extern const OpFamily microsoft_family;
extern const OpFamily microsoft_attention_family;
extern const OpFamily microsoft_convolution_family;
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

/* Ends with NULL. */
extern const OpFamily *const nn_families[];

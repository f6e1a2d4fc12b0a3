#include "ops/nn/families.h"

const OpFamily *const nn_families[] = {
    &attention_family,
    &classical_family,
    &convolution_family,
    &detection_family,
    &loss_family,
    &microsoft_family,
    &microsoft_attention_family,
    &microsoft_pooling_family,
    &microsoft_unofficial_family,
    &plugin_family,
    &pooling_family,
    &recurrent_family,
    &resize_family,
    &rotary_family,
    &sampling_family,
    &signal_family,
    &string_family,
    &trt_plugin_family,
    NULL,
};

#include "target/target.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <strings.h>

#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "target/ort/kernels.h"
#include "target/tensorrt/support.h"

typedef struct Spelling {
    const char *prefix;
    Runtime runtime;
} Spelling;

/* A prefix comes after the longer ones that start with it. */
static const Spelling SPELLINGS[] = {
    {"onnxruntime", RUNTIME_ORT},   {"onnx", RUNTIME_ONNX},    {"ort", RUNTIME_ORT},
    {"tensorrt", RUNTIME_TENSORRT}, {"trt", RUNTIME_TENSORRT},
};

/* A part that is not given is -1. */
typedef struct Version {
    int major;
    int minor;
    int patch;
} Version;

static bool parse_version(const char *text, Version *version)
{
    int parts[4] = {-1, -1, -1, -1};
    text += strspn(text, " -_=:vV");
    for (size_t i = 0; i < COUNT_OF(parts) && isdigit((unsigned char)*text); i++) {
        for (parts[i] = 0; isdigit((unsigned char)*text) && parts[i] < 1000; text++) {
            parts[i] = parts[i] * 10 + (*text - '0');
        }
        if (text[0] == '.' && isdigit((unsigned char)text[1])) {
            text++;
        }
    }
    *version = (Version){parts[0], parts[1], parts[2]};
    return *text == '\0' && version->major < 100 && version->minor < 100;
}

static void set_release(Target *target, const char *name, const char *title, int release)
{
    target->release = release;
    snprintf(target->name, sizeof target->name, "%s%d.%d", name, release / 100, release % 100);
    snprintf(target->title, sizeof target->title, "%s %d.%d", title, release / 100, release % 100);
}

static bool choose_release(Target *target, Version version)
{
    if (target->runtime == RUNTIME_ONNX) {
        return version.major < 0;
    }
    if (target->runtime == RUNTIME_TENSORRT) {
        set_release(target, "trt", "TensorRT", tensorrt_release(version.major, version.minor));
        return target->release != 0;
    }
    const OrtRelease *table =
        ort_release(version.minor < 0 ? INT_MAX : RELEASE(version.major, version.minor));
    if (!table || version.major == 0 || version.major > 1) {
        return false;
    }
    set_release(target, "ort", "onnxruntime", table->release);
    return true;
}

Status target_parse(const char *name, Target *target)
{
    const char *text = name ? name : "onnx";
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        size_t length = strlen(SPELLINGS[i].prefix);
        Version version;
        if (strncasecmp(text, SPELLINGS[i].prefix, length) != 0 ||
            !parse_version(text + length, &version)) {
            continue;
        }
        Target parsed = {SPELLINGS[i].runtime, 0, version.patch, "onnx", "ONNX"};
        if (choose_release(&parsed, version)) {
            *target = parsed;
            return ONNXSURG_OK;
        }
    }
    return FAIL(ONNXSURG_ERROR_NOT_FOUND,
                "unknown target '%s'; the targets are onnx, ort, ort1.16 and later, trt8.2, "
                "trt8.4, trt8.5, trt8.6, trt10, trt10.0 to trt10.16, and trt11",
                text);
}

int target_max_opset(const Target *target, const char *domain)
{
    bool is_default = domain_is_default(domain);
    if (target->runtime == RUNTIME_TENSORRT) {
        return is_default ? tensorrt_max_opset(target->release) : 0;
    }
    if (target->runtime == RUNTIME_ORT && is_default) {
        return ort_release(target->release)->max_opset;
    }
    if (target->runtime == RUNTIME_ORT && strcmp(domain, "ai.onnx.ml") == 0) {
        return ort_release(target->release)->max_ml_opset;
    }
    return schema_latest_opset(domain);
}

int target_max_ir_version(const Target *target)
{
    if (target->runtime == RUNTIME_ORT) {
        return ort_release(target->release)->max_ir_version;
    }
    return schema_latest_ir_version();
}

bool target_has_plugin(const Target *target, const char *op)
{
    for (size_t i = 0; i < target->plugin_count; i++) {
        if (strcmp(target->plugins[i], op) == 0) {
            return true;
        }
    }
    return target->runtime == RUNTIME_TENSORRT && tensorrt_ships_plugin(target->release, op);
}

bool target_knows_op(const Target *target, const Node *node)
{
    if (target_has_plugin(target, node->op)) {
        return true;
    }
    if (target->runtime == RUNTIME_TENSORRT) {
        return tensorrt_imports(target->release, node->op);
    }
    if (target->runtime == RUNTIME_ORT) {
        return ort_has_version(ort_release(target->release), node->domain, node->op,
                               graph_opset(node->graph, node->domain));
    }
    return false;
}

#include "io/recognize.h"

#include <string.h>

#include "base/characters.h"

typedef struct Signature {
    size_t offset;
    const char *magic;
    const char *meaning;
} Signature;

static const char WEB_PAGE[] = "it is a web page (HTML), not a model; download the raw file";
static const char ENGINE[] =
    "it is a TensorRT engine, not an ONNX model; use the model that it was built from";

static const Signature TEXT_SIGNATURES[] = {
    {0, "version https://git-lfs",
     "it is a Git LFS pointer, not the model itself; fetch that with `git lfs pull`"},
    {0, "/annex/objects/",
     "it is a git-annex pointer, not the model itself; fetch that with `git annex get`"},
    {0, "<!", WEB_PAGE},
    {0, "<html", WEB_PAGE},
    {0, "<head", WEB_PAGE},
    {0, "<body", WEB_PAGE},
    {0, "<?xml", "it is XML, not an ONNX model"},
    {0, "{", "it is JSON, not an ONNX model"},
    {0, "ir_version:",
     "it is in protobuf's text format; only ONNX's binary form and text syntax are read"},
};

static const Signature BINARY_SIGNATURES[] = {
    {0, "PK\x03\x04",
     "it is a zip archive, such as a PyTorch checkpoint, not an ONNX model; unpack it or "
     "export the model with torch.onnx.export"},
    {8, "{\"", "it is a safetensors file, which holds weights but no graph; export it to ONNX"},
    {0, "ftrt", ENGINE},
    {0, "ptrt", ENGINE},
    {4, "ORTM", "it is in onnxruntime's ORT format; use the ONNX model that it was made from"},
    {4, "TFL3", "it is a TensorFlow Lite model, not an ONNX model"},
    {0, "GGUF", "it is a GGUF file, not an ONNX model"},
    {0, "\x89HDF", "it is an HDF5 file, such as a Keras model, not an ONNX model"},
    {0, "\x93NUMPY", "it is a NumPy array, not an ONNX model"},
    {0, "\x1F\x8B", "it is compressed with gzip; unpack it first"},
    {257, "ustar", "it is a tar archive; unpack it first"},
};

static const char *match(Bytes bytes, const Signature *signatures, size_t count)
{
    for (const Signature *signature = signatures; signature < signatures + count; signature++) {
        size_t size = strlen(signature->magic);
        if (bytes.size >= signature->offset + size &&
            same_in_any_case(bytes.data + signature->offset, signature->magic, size)) {
            return signature->meaning;
        }
    }
    return NULL;
}

bool looks_like_text(Bytes decoded)
{
    for (size_t i = 0; i < decoded.size; i++) {
        uint8_t byte = (uint8_t)decoded.data[i];
        if (byte < ' ' && byte != '\t' && byte != '\n') {
            return false;
        }
    }
    return true;
}

const char *recognize_text(Bytes decoded)
{
    while (decoded.size > 0 && (uint8_t)decoded.data[0] <= ' ') {
        decoded = (Bytes){decoded.data + 1, decoded.size - 1};
    }
    return match(decoded, TEXT_SIGNATURES, COUNT_OF(TEXT_SIGNATURES));
}

static bool is_pickle(Bytes head)
{
    return head.size >= 2 && head.data[0] == '\x80' && head.data[1] >= 2 && head.data[1] <= 5;
}

/* Ultralytics puts a length and a JSON object before the engine. */
static bool is_engine_with_header(Bytes head)
{
    return head.size >= 6 && memcmp(head.data + 2, "\0\0{\"", 4) == 0;
}

const char *recognize_binary(Bytes head)
{
    const char *meaning = match(head, BINARY_SIGNATURES, COUNT_OF(BINARY_SIGNATURES));
    if (meaning) {
        return meaning;
    }
    if (is_pickle(head)) {
        return "it is a Python pickle, such as a PyTorch checkpoint, not an ONNX model; export "
               "the model with torch.onnx.export";
    }
    return is_engine_with_header(head) ? ENGINE : NULL;
}

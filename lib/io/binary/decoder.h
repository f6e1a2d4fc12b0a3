/* What the files that decode messages share. */
#pragma once

#include "io/binary/decode.h"
#include "io/binary/message_kind.h"
#include "io/binary/onnx.gen.h"
#include "io/scope.h"
#include "io/spelling.h"

typedef struct Decoder {
    Model *model;
    const InputBytes *input;
    DataFiles *files;
    Scope scope;
    Arena scratch;    /* Decoded messages. It is rewound after each node, tensor and value_info. */
    Text kept;        /* For decoder_filter(). */
    Map plain_notes;  /* Notes that hold only a spelling, by that. */
    Map types;        /* By the hash of their bytes: most types in a file are repeats. */
    Map attributes;   /* Likewise. */
    Arena remembered; /* What that map points to. */
} Decoder;

/* The parts of a decoded message that become its Notes. */
typedef struct NoteFields {
    const ProtobufCMessage *message;
    const ProtobufCBinaryData *doc; /* NULL when absent. */
    size_t metadata_count;
    Onnx__StringStringEntryProto *const *metadata;
    uint32_t spelling;
    Bytes content; /* Stands in for the unknown fields of what is SPELLING_OPAQUE. */
} NoteFields;

#define NOTE_FIELDS(proto)                                                                         \
    ((NoteFields){&(proto)->base, (proto)->has_doc_string ? &(proto)->doc_string : NULL,           \
                  (proto)->n_metadata_props, (proto)->metadata_props})

static inline Bytes bytes_of(ProtobufCBinaryData data)
{
    return (Bytes){data.len ? (const char *)data.data : "", data.len};
}

void decoder_init(Decoder *decoder, Model *model, const InputBytes *input, DataFiles *files);
void decoder_free(Decoder *decoder);

/* A function here that gives NULL has set the message. This is then the status. */
Status decoder_failure(const Decoder *decoder);

/* The message, in the scratch arena. */
void *decoder_unpack(Decoder *decoder, const ProtobufCMessageDescriptor *descriptor, Bytes bytes);

/* The bytes without the fields whose numbers are the bits of `unwanted`. */
Status decoder_filter(Decoder *decoder, Bytes bytes, uint32_t unwanted, Bytes *rest);

/* The same, decoded: for a message whose long lists are stepped through with wire_find(). */
void *decoder_unpack_without(Decoder *decoder, const ProtobufCMessageDescriptor *descriptor,
                             Bytes bytes, uint32_t unwanted);

/* The pieces of a singular message field as one. */
Status decoder_join(Decoder *decoder, const ProtobufCBinaryData *pieces, size_t count,
                    Bytes *whole);

/* Gives each tensor within the message its external data as raw_data, in the scratch arena. */
Status decoder_embed_data(Decoder *decoder, MessageKind kind, Bytes *message);

static inline Name decoder_intern(Decoder *decoder, Bytes text)
{
    Model *model = decoder->model;
    return text.size > 0 ? names_intern(&model->names, text.data, text.size) : model->empty_name;
}

static inline Name decoder_name(Decoder *decoder, ProtobufCBinaryData text)
{
    return decoder_intern(decoder, bytes_of(text));
}

Property *decode_properties(Decoder *decoder, Onnx__StringStringEntryProto *const *entries,
                            size_t count);
Status decode_notes(Decoder *decoder, const NoteFields *fields, const Notes **notes);

Status decode_type(Decoder *decoder, Bytes bytes, const DeclaredType **type);

/* The caller releases `stored->data`. */
Status decode_tensor(Decoder *decoder, Bytes bytes, Stored *stored);

Status decode_attribute(Decoder *decoder, Bytes bytes, Node *node);

/* These fill the graph that the scope is in from the fields with that number. */
Status decode_nodes(Decoder *decoder, Bytes message, uint32_t field);
Status decode_value_infos(Decoder *decoder, Bytes message, uint32_t field);

Status decode_graph(Decoder *decoder, Bytes bytes, Graph *graph);

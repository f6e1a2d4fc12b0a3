/*
 * What the files that encode messages share. A failure is latched in the model's context.
 *
 * Fields are written in the order of their numbers, so a file that protobuf wrote comes back byte
 * for byte. protobuf-c packs typed elements. The rest goes field by field, which is several times
 * faster than its two passes over every possible field.
 */
#pragma once

#include "io/binary/encode.h"
#include "io/binary/wire.h"
#include "io/spelling.h"

typedef struct Encoder {
    Model *model;
    Output *output;
    const ExternalPlan *plan;
    Arena scratch;
} Encoder;

static inline Bytes name_bytes(Name name)
{
    return name ? (Bytes){name, name_size(name)} : (Bytes){"", 0};
}

/* Leaves out a NULL text. */
void encode_text(Encoder *encoder, uint32_t field, Name text);

/* Leaves out an empty text, unless `even_if_empty`. */
void encode_name(Encoder *encoder, uint32_t field, Name text, bool even_if_empty);

/* These take NULL notes. */
void encode_doc(Encoder *encoder, uint32_t field, const Notes *notes);
void encode_metadata(Encoder *encoder, uint32_t field, const Notes *notes);
void encode_unparsed(Encoder *encoder, const Notes *notes);

void encode_type_field(Output *output, uint32_t field, const DeclaredType *type);
void encode_initializer(Encoder *encoder, const Tensor *tensor);
void encode_attribute_tensor(Encoder *encoder, uint32_t field, const Stored *stored);
void encode_attribute(Encoder *encoder, uint32_t field, const Attribute *attribute);
void encode_nodes(Encoder *encoder, uint32_t field, const Graph *graph);
void encode_value_infos(Encoder *encoder, uint32_t field, const Graph *graph);
void encode_graph(Encoder *encoder, uint32_t field, const Graph *graph);

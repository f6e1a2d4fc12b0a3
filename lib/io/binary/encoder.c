#include "io/binary/encoder.h"

void encode_text(Encoder *encoder, uint32_t field, Name text)
{
    if (text) {
        output_add_field(encoder->output, field, name_bytes(text));
    }
}

void encode_name(Encoder *encoder, uint32_t field, Name text, bool even_if_empty)
{
    if (even_if_empty || name_bytes(text).size > 0) {
        output_add_field(encoder->output, field, name_bytes(text));
    }
}

void encode_doc(Encoder *encoder, uint32_t field, const Notes *notes)
{
    encode_text(encoder, field, notes ? notes->doc : NULL);
}

void encode_metadata(Encoder *encoder, uint32_t field, const Notes *notes)
{
    for (size_t i = 0; notes && i < notes->metadata_count; i++) {
        const Property *entry = &notes->metadata[i];
        Frame frame = output_open(encoder->output, field);
        encode_text(encoder, FIELD_STRING_STRING_ENTRY_KEY, entry->key);
        encode_text(encoder, FIELD_STRING_STRING_ENTRY_VALUE, entry->value);
        output_add(encoder->output, name_bytes(entry->unparsed));
        output_close(encoder->output, frame);
    }
}

void encode_unparsed(Encoder *encoder, const Notes *notes)
{
    if (notes) {
        output_add(encoder->output, notes->unparsed);
    }
}

/* SHA-1 (FIPS 180-4), which ONNX uses for the checksum of a data file. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    SHA1_BLOCK_BYTES = 64,
    SHA1_HEX_BYTES = 41 /* With the closing NUL. */
};

typedef struct Sha1 {
    uint32_t state[5];
    uint64_t size;
    uint8_t block[SHA1_BLOCK_BYTES];
} Sha1;

void sha1_init(Sha1 *sha1);
void sha1_add(Sha1 *sha1, const void *bytes, size_t size);
void sha1_finish(Sha1 *sha1, char hex[SHA1_HEX_BYTES]);

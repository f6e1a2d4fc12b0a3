#include "io/sha1.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static uint32_t rotate_left(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

/* The round's function of three words, plus its constant. */
static uint32_t mix(int round, uint32_t b, uint32_t c, uint32_t d)
{
    if (round < 20) {
        return ((b & c) | (~b & d)) + 0x5A827999U;
    }
    if (round < 40) {
        return (b ^ c ^ d) + 0x6ED9EBA1U;
    }
    if (round < 60) {
        return ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDCU;
    }
    return (b ^ c ^ d) + 0xCA62C1D6U;
}

static void compress(Sha1 *sha1)
{
    uint32_t words[80];
    for (size_t i = 0; i < 16; i++) {
        const uint8_t *bytes = sha1->block + 4 * i;
        words[i] = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    }
    for (size_t i = 16; i < 80; i++) {
        words[i] = rotate_left(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
    }
    uint32_t v[5];
    memcpy(v, sha1->state, sizeof v);
    for (int round = 0; round < 80; round++) {
        uint32_t next = rotate_left(v[0], 5) + mix(round, v[1], v[2], v[3]) + v[4] + words[round];
        v[4] = v[3];
        v[3] = v[2];
        v[2] = rotate_left(v[1], 30);
        v[1] = v[0];
        v[0] = next;
    }
    for (int i = 0; i < 5; i++) {
        sha1->state[i] += v[i];
    }
}

void sha1_init(Sha1 *sha1)
{
    *sha1 = (Sha1){.state = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0}};
}

void sha1_add(Sha1 *sha1, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        size_t filled = (size_t)(sha1->size % SHA1_BLOCK_BYTES);
        size_t room = SHA1_BLOCK_BYTES - filled;
        size_t step = size - done < room ? size - done : room;
        memcpy(sha1->block + filled, (const uint8_t *)bytes + done, step);
        sha1->size += step;
        done += step;
        if (step == room) {
            compress(sha1);
        }
    }
}

void sha1_finish(Sha1 *sha1, char hex[SHA1_HEX_BYTES])
{
    uint8_t length[8];
    for (int i = 0; i < 8; i++) {
        length[i] = (uint8_t)(sha1->size * 8 >> (56 - 8 * i));
    }
    sha1_add(sha1, "\x80", 1);
    while (sha1->size % SHA1_BLOCK_BYTES != SHA1_BLOCK_BYTES - sizeof length) {
        sha1_add(sha1, "", 1);
    }
    sha1_add(sha1, length, sizeof length);
    for (size_t i = 0; i < 5; i++) {
        (void)snprintf(hex + 8 * i, 9, "%08" PRIx32, sha1->state[i]);
    }
}

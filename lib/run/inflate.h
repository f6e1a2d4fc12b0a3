/* DEFLATE (RFC 1951), for numpy.savez_compressed(). zlib would be the only use of a new dependency.
 */
#pragma once

#include "base/error.h"

/* False unless `packed` is a whole stream of exactly `size` bytes. */
bool inflate_bytes(Bytes packed, char *bytes, size_t size);

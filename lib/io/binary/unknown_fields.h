/*
 * Protobuf keeps two kinds of field as unknown that protobuf-c refuses: a group, and a known number
 * with another wire type. So each goes through protobuf-c inside a field of our own.
 */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "base/context.h"

/* As protobuf_c_message_unpack(), for an allocator whose blocks are never freed one by one. */
ProtobufCMessage *unpack_keeping_unknown(Context *context,
                                         const ProtobufCMessageDescriptor *descriptor,
                                         ProtobufCAllocator *allocator, Bytes bytes);

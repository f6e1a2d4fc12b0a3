/* Writes one JSON value to stdout. `key` is NULL for that value and for the items of an array. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <onnxsurg/report.h>

/* Starts zeroed. */
typedef struct Json {
    int depth;
    bool has_members; /* The innermost object or array has some already. */
} Json;

void json_begin_object(Json *json, const char *key);
void json_end_object(Json *json);
void json_begin_array(Json *json, const char *key);
void json_end_array(Json *json);

/* NULL is null. Bytes that are not UTF-8 become U+FFFD. */
void json_string(Json *json, const char *key, const char *value);
void json_int(Json *json, const char *key, int64_t value);
void json_count(Json *json, const char *key, uint64_t value);

/* What is not finite becomes null. */
void json_real(Json *json, const char *key, double value);
void json_bool(Json *json, const char *key, bool value);
void json_null(Json *json, const char *key);

/* Adds the members of a finding to the object that is open. */
void json_finding(Json *json, const onnxsurg_finding *finding);

#include "json.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "../lib/base/utf8.h"
#include "terminal.h"

static void write_string(const char *text)
{
    putc('"', print_stream());
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0;
        size_t size = utf8_next(text, (size_t)(end - text), &code);
        if (size == 0) {
            fputs("\\ufffd", print_stream());
        } else if (code == '"' || code == '\\') {
            fprintf(print_stream(), "\\%c", (char)code);
        } else if (code >= 0x20 && code < 0x7f) {
            putc((int)code, print_stream());
        } else if (code < 0x10000) {
            fprintf(print_stream(), "\\u%04" PRIx32, code);
        } else {
            code -= 0x10000;
            fprintf(print_stream(), "\\u%04" PRIx32 "\\u%04" PRIx32, 0xd800 + (code >> 10),
                    0xdc00 + (code & 0x3ff));
        }
        text += size > 0 ? size : 1;
    }
    putc('"', print_stream());
}

static void new_line(const Json *json)
{
    fprintf(print_stream(), "\n%*s", 2 * json->depth, "");
}

static void begin_value(Json *json, const char *key)
{
    if (json->has_members) {
        putc(',', print_stream());
    }
    if (json->depth > 0) {
        new_line(json);
    }
    if (key) {
        write_string(key);
        fputs(": ", print_stream());
    }
    json->has_members = true;
}

static void begin_container(Json *json, const char *key, char bracket)
{
    begin_value(json, key);
    putc(bracket, print_stream());
    json->depth++;
    json->has_members = false;
}

static void end_container(Json *json, char bracket)
{
    json->depth--;
    if (json->has_members) {
        new_line(json);
    }
    putc(bracket, print_stream());
    json->has_members = true;
    if (json->depth == 0) {
        end_line();
    }
}

void json_begin_object(Json *json, const char *key)
{
    begin_container(json, key, '{');
}

void json_end_object(Json *json)
{
    end_container(json, '}');
}

void json_begin_array(Json *json, const char *key)
{
    begin_container(json, key, '[');
}

void json_end_array(Json *json)
{
    end_container(json, ']');
}

void json_string(Json *json, const char *key, const char *value)
{
    if (!value) {
        json_null(json, key);
        return;
    }
    begin_value(json, key);
    write_string(value);
}

void json_int(Json *json, const char *key, int64_t value)
{
    begin_value(json, key);
    fprintf(print_stream(), "%" PRId64, value);
}

void json_real(Json *json, const char *key, double value)
{
    begin_value(json, key);
    fprintf(print_stream(), isfinite(value) ? "%.17g" : "null", value);
}

void json_count(Json *json, const char *key, uint64_t value)
{
    begin_value(json, key);
    fprintf(print_stream(), "%" PRIu64, value);
}

void json_bool(Json *json, const char *key, bool value)
{
    begin_value(json, key);
    fputs(value ? "true" : "false", print_stream());
}

void json_null(Json *json, const char *key)
{
    begin_value(json, key);
    fputs("null", print_stream());
}

void json_finding(Json *json, const onnxsurg_finding *finding)
{
    json_string(json, "rule", finding->rule);
    json_string(json, "severity", severity_name(finding->severity));
    json_string(json, "node", finding->node);
    json_string(json, "op", finding->op);
    json_string(json, "message", finding->message);
    json_string(json, "cause", finding->cause);
    json_string(json, "advice", finding->advice);
    json_bool(json, "fixable", finding->fixable);
}

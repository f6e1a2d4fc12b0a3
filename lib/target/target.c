/* From a name such as "trt8.4" to a runtime and its release. */
#include "target/target.h"

#include <stdio.h>

#include "base/characters.h"
#include "base/words.h"

static const char SEPARATORS[] = " -_=:vV";

bool version_parse(const char *text, Version *version)
{
    int64_t parts[4] = {-1, -1, -1, -1};
    text += strspn(text, SEPARATORS);
    for (size_t i = 0; i < COUNT_OF(parts) && is_digit(*text); i++) {
        for (parts[i] = 0; is_digit(*text) && parts[i] < INT32_MAX / 100; text++) {
            parts[i] = parts[i] * 10 + (*text - '0');
        }
        if (text[0] == '.' && is_digit(text[1])) {
            text++;
        }
    }
    *version = (Version){parts[0], parts[1], parts[2]};
    return *text == '\0' && version->minor < RELEASE(1, 0);
}

/* What follows `prefix`, in which case does not count, if that is a version or nothing. */
static const char *version_after(Bytes prefix, const char *name)
{
    if (!same_in_any_case(name, prefix.data, prefix.size)) {
        return NULL;
    }
    Version version;
    return version_parse(name + prefix.size, &version) ? name + prefix.size : NULL;
}

/* NULL when the name is none of the runtime's. */
static const char *version_in_name(const Runtime *runtime, const char *name)
{
    const char *version = version_after((Bytes){runtime->name, strlen(runtime->name)}, name);
    const char *aliases = runtime->aliases;
    Bytes alias;
    while (!version && words_next(&aliases, &alias)) {
        version = version_after(alias, name);
    }
    return runtime->is_target && !(version && *version && runtime->is_standard) ? version : NULL;
}

/* "JetPack 6" and "jetpack6.0.1" both are "jetpack6.0". */
static bool is_alias(Bytes alias, const char *name)
{
    char own[TARGET_NAME_BYTES];
    snprintf(own, sizeof own, "%.*s", (int)alias.size, alias.data);
    size_t letters = strcspn(own, "0123456789");
    const char *rest = version_after((Bytes){own, letters}, name);
    Version given;
    Version wanted;
    if (!rest || !version_parse(rest, &given) || !version_parse(own + letters, &wanted)) {
        return word_is(alias, name);
    }
    return given.major == wanted.major && (given.minor < 0 || given.minor == wanted.minor);
}

static Release *release_of_alias(const Runtime *runtime, const char *name)
{
    for (size_t i = runtime->releases.count; i-- > 0;) {
        Release *release = runtime->releases.items[i];
        const char *aliases = release->aliases;
        Bytes alias;
        while (words_next(&aliases, &alias)) {
            if (is_alias(alias, name)) {
                return release;
            }
        }
    }
    return NULL;
}

Status target_choose_release(Target *target, Runtime *runtime, Release *release)
{
    target->runtime = runtime;
    target->release = release;
    target->patch = -1;
    target->is_nearest = false;
    bool has_text = *release->text != '\0';
    bool runs_on = has_text && is_digit(runtime->name[strlen(runtime->name) - 1]);
    snprintf(target->name, sizeof target->name, "%s%s%s", runtime->name, runs_on ? "-" : "",
             release->text);
    snprintf(target->title, sizeof target->title, "%s%s%s", runtime->title, has_text ? " " : "",
             release->text);
    return runtime_read_tables(runtime, release);
}

Status target_choose_version(Target *target, Runtime *runtime, const char *text)
{
    Version version;
    if (!version_parse(text, &version)) {
        version = (Version){INT32_MAX, 0, -1};
    }
    int64_t series = version.major < 0 ? INT32_MAX : version.major;
    int64_t wanted = version.minor < 0 ? RELEASE(series + 1, -1) : RELEASE(series, version.minor);
    size_t place = runtime->releases.count - 1;
    while (place > 0 && ((const Release *)runtime->releases.items[place])->number > wanted) {
        place--;
    }
    Release *release = runtime->releases.items[place];
    TRY(target_choose_release(target, runtime, release));
    bool in_series = version.major < 0 || release->number / RELEASE(1, 0) == version.major;
    target->is_nearest = version.minor < 0 ? !in_series : release->number != wanted;
    target->patch = target->is_nearest ? -1 : (int)version.patch;
    return ONNXSURG_OK;
}

/* `trt84` is a slip, not a release from the far future. */
static bool lacks_its_dot(const Runtime *runtime, const char *text)
{
    const Release *newest = runtime->releases.items[runtime->releases.count - 1];
    Version version;
    return newest->number > 0 && version_parse(text, &version) && version.minor < 0 &&
           version.major > 9 && version.major > 2 * (newest->number / RELEASE(1, 0));
}

/* Leaves the target without a runtime if the name is none of this one's. */
static Status choose_by_name(Target *target, Runtime *runtime, const char *name)
{
    Release *release = release_of_alias(runtime, name);
    if (release) {
        TRY(target_choose_release(target, runtime, release));
        target->patch = release->alias_patch > 0 ? release->alias_patch : -1;
        return ONNXSURG_OK;
    }
    const char *version = version_in_name(runtime, name);
    if (version && lacks_its_dot(runtime, version)) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "%s has no release %s; did you mean %s%c.%s?",
                    runtime->title, version, runtime->name, version[0], version + 1);
    }
    return version ? target_choose_version(target, runtime, version) : ONNXSURG_OK;
}

/* The target owns the runtime if the name is one of its own. Else the runtime is freed. */
static Status offer_runtime(Target *target, Runtime *runtime, const char *name)
{
    Status status = choose_by_name(target, runtime, name ? name : runtime->name);
    if (status != ONNXSURG_OK || !target->runtime) {
        target->runtime = NULL;
        runtime_free(runtime);
    }
    return status;
}

/* The other names of a release stand in the body of its file, so headings are searched first. */
static Status find_builtin_at(Context *context, const char *name, ReadDepth search, ReadDepth depth,
                              Target *target, Text *known)
{
    for (size_t i = 0; !target->runtime; i++) {
        Runtime *runtime = NULL;
        TRY(runtime_read_builtin(context, i, search, &runtime));
        if (!runtime) {
            break;
        }
        bool fits = version_in_name(runtime, name) || release_of_alias(runtime, name);
        if (runtime->is_target && search == READ_HEADING) {
            text_format(known, "%s%s", known->size > 0 ? ", " : "", runtime->name);
        }
        runtime_free(runtime);
        if (fits) {
            TRY(runtime_read_builtin(context, i, depth, &runtime));
            TRY(offer_runtime(target, runtime, name));
        }
    }
    return context->failure;
}

static Status find_builtin(Context *context, const char *name, ReadDepth depth, Target *target,
                           Text *known)
{
    TRY(find_builtin_at(context, name, READ_HEADING, depth, target, known));
    TRY(find_builtin_at(context, name, READ_RELEASES, depth, target, known));
    if (target->runtime) {
        return ONNXSURG_OK;
    }
    return FAIL(ONNXSURG_ERROR_NOT_FOUND,
                "unknown target '%s'; the targets are %s, and `onnxsurg targets` lists their "
                "releases",
                name, text_string(known));
}

Status target_read(Context *context, const char *name, const char *path, ReadDepth depth,
                   Target *target)
{
    *target = (Target){0};
    if (path) {
        Runtime *runtime = NULL;
        TRY(runtime_read_file(context, path, &runtime));
        TRY(offer_runtime(target, runtime, name));
        if (!name && !target->runtime) {
            return FAIL(ONNXSURG_ERROR_FORMAT, "%s describes only logs, and no target", path);
        }
    }
    Text known = {.context = context};
    Status status = find_builtin(context, name ? name : "onnx", depth, target, &known);
    text_free(&known);
    if (status != ONNXSURG_OK) {
        target_close(target);
    }
    return status;
}

Status target_open(Context *context, const char *name, const char *path, Target *target)
{
    return target_read(context, name, path, READ_WHOLE, target);
}

void target_close(Target *target)
{
    runtime_free(target->runtime);
    target->runtime = NULL;
}

/* What the parts of the target file's reader share. It extends the parser of rules. */
#pragma once

#include "rewrite/rules/parser.h"
#include "target/runtime.h"

typedef struct Reader {
    Parser parser;
    Runtime *runtime;
    Release *release; /* The one that `opset`, `ir` and `table` speak of. */
    const char *path;
    bool is_builtin;
    bool is_standard; /* onnx.target, or a file that it includes. */
    bool is_table;    /* Its ops hold for `release` alone. */
    size_t *file_count;
} Reader;

/* Reads the file at `reader.path`. The caller sets all fields but the parser. */
Status read_target_file(Reader reader);

/* Each reads what follows its keyword. */
void read_check(Reader *reader);
void read_ops(Reader *reader);
void read_tensor_types(Reader *reader);

/* ---- Small parts. After a mistake they give "" or 0. ---- */

/* A name that may hold dashes and dots. `what` is for the message. */
const char *read_word(Parser *parser, const char *what);

/* Reads `a, b, c`, and gives the words with spaces between. */
const char *read_words(Parser *parser, const char *what);

/* Strings in a row are joined with a space. */
const char *read_text(Parser *parser, const char *what);
const char *read_string(Parser *parser, const char *what);
int64_t read_release_number(Parser *parser, const char **text);

/* Reads a `since` or an `until` clause, if one starts here. */
bool accept_release_bound(Parser *parser, ReleaseRange *range);

/* Reads the next op of a list, if there is one, as "Add" or "com.microsoft.Gelu". Else NULL. */
char *accept_op(Parser *parser);

/* Reports the word at hand as a mistake, and suggests the candidate that is nearest, if any. */
void refuse_word(Parser *parser, const char *what, const char *nearest);

/* The place of the current word among the choices, which end with NULL. */
int read_choice(Parser *parser, const char *const *choices);

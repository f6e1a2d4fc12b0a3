/* The options that come with a command's traits. models.c and report.c act on them. */
#include "command.h"

typedef struct SharedOption {
    size_t traits; /* Any of these brings it; 0 means every command. */
    Option option;
    unsigned unless; /* Any of these keeps it away. */
} SharedOption;

static const SharedOption shared_options[] = {
    {READS_MODEL,
     {"--input-shape", OPTION_REPEATED, "NAME:DIMS",
      "give an input another shape, as in x:1,3,224,224 or x:batch,3,224,224",
      "--input-shapes --shapes --overwrite-input-shape --override-input-shapes"}},
    {READS_MODEL, {"--dim", OPTION_LIST, "NAME=SIZE", "fix a dynamic dimension, as in batch=1"}},
    {READS_MODEL,
     {"--assume", OPTION_LIST, "FACT,...",
      "let rewrites rely on: nonempty, equal-names or declared-types"}},
    {READS_MODEL,
     {"--may-be-empty", OPTION_LIST, "NAME,...", "input dimensions that nonempty does not cover"}},
    {READS_MODEL,
     {"--distinct-dim-names", OPTION_FLAG, NULL,
      "do not take input dimensions with equal names to be equal"}},
    {READS_MODEL,
     {"--external-data-dir", OPTION_TEXT, "FOLDER",
      "where the input's external data lies, if not beside it"}},
    {WRITES_MODEL, {"--output", OPTION_TEXT, "OUT", "another way to give OUT", "-o"}},
    {WRITES_MODEL,
     {"--external-data", OPTION_FLAG, NULL, "write the weights to OUT.data, beside OUT",
      "--save-as-external-data --save-external-data"}},
    {WRITES_MODEL,
     {"--single-file", OPTION_FLAG, NULL, "keep the weights inside OUT, which holds up to 2 GB"}},
    {WRITES_MODEL,
     {"--verify", OPTION_FLAG, NULL,
      "write OUT only if it gives IN's results: see `onnxsurg verify`", "--model-check"},
     MAKES_NEW_MODEL},
    {WRITES_MODEL,
     {"--verify-inputs", OPTION_REPEATED, "FILE", "the same, on FILE.npz or NAME:FILE.npy"},
     MAKES_NEW_MODEL},
    {WRITES_MODEL,
     {"--verify-tolerance", OPTION_REAL, "X", "the same, with another tolerance", "--check-rtol"},
     MAKES_NEW_MODEL},
    {HAS_FINDINGS, {"--strict", OPTION_FLAG, NULL, "exit with 1 for warnings too"}},
    {WRITES_MODEL | PRINTS_JSON, {"--json", OPTION_FLAG, NULL, "print one JSON object"}},
    {WRITES_MODEL | HAS_FINDINGS,
     {"--verbose", OPTION_FLAG, NULL, "list every node and every change", "-v"}},
    {WRITES_MODEL, {"--quiet", OPTION_FLAG, NULL, "print only findings and errors", "-q"}},
    {0, {"--help", OPTION_FLAG, NULL, "show this help", "-h"}},
};

const Option *command_option(const Command *command, size_t index)
{
    for (const Option *own = command->options; own && own->name; own++) {
        if (index-- == 0) {
            return own;
        }
    }
    for (size_t i = 0; i < sizeof shared_options / sizeof shared_options[0]; i++) {
        const SharedOption *shared = &shared_options[i];
        bool applies = shared->traits == 0 || (shared->traits & command->traits);
        if (applies && !(shared->unless & command->traits) && index-- == 0) {
            return &shared->option;
        }
    }
    return NULL;
}

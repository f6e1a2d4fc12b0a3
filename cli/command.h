/* A subcommand is one file that defines a Command, and a line in commands.c. */
#pragma once

#include <onnxsurg/onnxsurg.h>

typedef enum ExitStatus {
    EXIT_CLEAN = 0,
    EXIT_FINDINGS = 1, /* Errors remain in the model, or the models differ. */
    EXIT_TROUBLE = 2   /* The command could not do its job, and has said why on one line. */
} ExitStatus;

typedef enum OptionKind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_NUMBER,   /* A whole number, from 0 up. */
    OPTION_REAL,     /* Any number from 0 up; read it as text. */
    OPTION_SIZE,     /* Bytes, with an optional unit such as KB, MiB or G. */
    OPTION_REPEATED, /* May be given again and again; each value is kept whole. */
    OPTION_LIST      /* The same, and each value is split at its commas. */
} OptionKind;

/* A list of options ends with a zeroed one. */
typedef struct Option {
    const char *name; /* "--target" */
    OptionKind kind;
    const char *value_name; /* "NAME", or "OLD=NEW" for a pair; NULL for a flag. */
    const char *help;
    const char *aliases; /* Other spellings, with spaces between: "-t --runtime". */
    size_t spares;       /* How many of the last operands may be left out when it is given. */
} Option;

/* Each trait brings the shared options that go with it: see shared_options.c. */
typedef enum Trait {
    READS_MODEL = 1 << 0,
    WRITES_MODEL = 1 << 1, /* The last operand is OUT, for which `-o OUT` may stand. */
    HAS_FINDINGS = 1 << 2,
    PRINTS_JSON = 1 << 3,
    MAKES_NEW_MODEL = 1 << 4 /* OUT is not meant to compute what IN does: no --verify. */
} Trait;

typedef struct Invocation Invocation;

typedef struct Command {
    const char *name;
    const char *operands;    /* "IN OUT"; "LOG [MODEL]", where one may be left out; "MODEL...". */
    const char *summary;     /* One short line, without a full stop. */
    const char *description; /* Wrapped when printed; "\n" starts a paragraph. */
    const char *examples;    /* Command lines, each ending in "\n". */
    const Option *options;   /* May be NULL. */
    unsigned traits;
    ExitStatus (*run)(const Invocation *call);
} Command;

/* One value of one option. A flag's value is "". */
typedef struct Setting {
    const Option *option;
    const char *value;
    const char *key; /* Of a pair, what stands before the "="; NULL when there is no "=". */
} Setting;

typedef struct Strings {
    const char *const *items; /* NULL when there are none. */
    size_t count;
} Strings;

/* A parsed command line. */
struct Invocation {
    const char *program; /* argv[0] */
    const Command *command;
    const char **operands; /* Without OUT; NULL for one that was left out. */
    size_t operand_count;
    const char *output;    /* OUT, under WRITES_MODEL. */
    Strings other_command; /* What follows "--", where the operands end in "-- COMMAND...". */
    Setting *settings;     /* In the order they were given. */
    size_t setting_count;
    const char **values; /* The settings' values, each option's together. */
    char *storage;       /* The pieces of lists and pairs. */
};

/* Options are asked for by their main name. One that the command lacks reads as not given. */
bool option_given(const Invocation *call, const char *name);
const char *option_text(const Invocation *call, const char *name, const char *fallback);
int64_t option_number(const Invocation *call, const char *name, int64_t fallback);
Strings option_values(const Invocation *call, const char *name);

/* NULL past the last. */
const Command *command_at(size_t index);

/* NULL when there is none. */
const Command *command_named(const char *name);

/* The command's own options, then the shared ones. NULL past the last. */
const Option *command_option(const Command *command, size_t index);

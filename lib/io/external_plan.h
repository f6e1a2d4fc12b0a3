/*
 * Where each large weight of a model goes when it is saved with external data: it stays in a data
 * file of the model that the save replaces, if that has it, or else it goes into one new file.
 */
#pragma once

#include "io/binary/output.h"
#include "io/sha1.h"
#include "ir/ir.h"

typedef struct PlannedFile {
    const char *location;
    Source *source;      /* Borrowed. NULL for the new file, and for an old one of no use. */
    uint64_t used_bytes; /* 0 when no weight lies there. */
    char checksum[SHA1_HEX_BYTES]; /* Empty unless the model states checksums. */
} PlannedFile;

typedef struct ExternalPlan {
    Model *model;
    bool attributes; /* Large Constant nodes and the like are external too. */
    Arena arena;
    Map places;             /* By Data. */
    PlannedFile *old_files; /* As in the replaced model's `data_files`. */
    size_t old_file_count;
    PlannedFile new_file; /* The caller gives it its location. */
    Output new_data;
} ExternalPlan;

/* `replaced`, which may be NULL, lies in `folder` and outlives the plan. Always free the plan. */
Status external_plan_make(ExternalPlan *plan, Model *model, const Model *replaced,
                          const char *folder, bool attributes);
void external_plan_free(ExternalPlan *plan);

/* A tensor's external_data. The values point into the struct itself. */
typedef struct ExternalEntries {
    size_t count;
    const char *keys[4];
    const char *values[4];
    char offset[24];
    char length[24];
} ExternalEntries;

/* False when the tensor stays inside the model's file, as all do with a NULL plan. */
bool external_plan_entries(const ExternalPlan *plan, const Stored *stored, bool in_attribute,
                           ExternalEntries *entries);

/* Writes a model that has been through model_make_writable(). A NULL plan keeps all data inside. */
typedef Status (*ModelWriter)(Model *model, const ExternalPlan *plan, Output *output);

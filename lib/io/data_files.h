/* Reading external data. A location leads out of the model's folder only into a known cache. */
#pragma once

#include "base/map.h"
#include "base/system.h"
#include "ir/ir.h"

/* Smaller weights are read at once, and are never made external. */
enum {
    LARGE_WEIGHT_BYTES = 1024
};

typedef struct DataFiles {
    Model *model;
    const char *folder;     /* NULL when there is none to look in. */
    const char *model_path; /* NULL for a model in memory. */
    Map by_location;        /* Source */
    List kept;              /* Source */
    Map noted;              /* The locations that are in the model's `data_files`. */
    bool skipped;           /* No data file is opened, and the tensors keep their references. */
    uint32_t spelling;      /* What the model's notes get from its external data. */
} DataFiles;

/* `folder` and `model_path` are borrowed. */
void data_files_init(DataFiles *files, Model *model, const char *folder, const char *model_path);
void data_files_free(DataFiles *files);

/* A tensor's type and shape, before it has elements. */
typedef struct TensorHeader {
    DType dtype;
    int rank;
    const int64_t *dims;
    size_t count;
} TensorHeader;

/* Fills in `count`, or says what is wrong with the dimensions. */
Status tensor_header_count(TensorHeader *head);

/* An error unless the tensor takes `size` bytes as raw_data. */
Status tensor_header_check_size(const TensorHeader *head, uint64_t size);

/* The data that a tensor's external_data entries point to. */
Status data_files_read(DataFiles *files, const Property *entries, size_t entry_count,
                       const TensorHeader *head, Data **data);

/* Notes the file that the entries name, without opening it. */
Status data_files_skip(DataFiles *files, const Property *entries, size_t entry_count);

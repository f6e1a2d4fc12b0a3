/* Named constants in order: what goes into a run, and what comes out. They may outlive a model. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "tensor/data.h"

typedef struct NamedData {
    const char *name;
    Data *data;
} NamedData;

typedef struct onnxsurg_arrays {
    Context context; /* Its own, with the owner's allocator. */
    Arena arena;
    List items; /* NamedData */
    Map by_name;
} Arrays;

/* NULL on failure, which is latched in `owner`, here and below. */
Arrays *arrays_new(Context *owner);

/* With the same data. NULL gives an empty one. */
Arrays *arrays_copy(Context *owner, const Arrays *original);

/* Takes NULL. */
void arrays_free(Arrays *arrays);

/* Retains the data, in place of any of that name. */
Status arrays_set(Context *owner, Arrays *arrays, const char *name, const Data *data);

/* The same, but takes over the reference. NULL stands for a failure that is latched. */
Status arrays_take(Context *owner, Arrays *arrays, const char *name, Data *data);

/* NULL when there is none of that name. Takes NULL. */
Data *arrays_find(const Arrays *arrays, const char *name);

static inline const NamedData *arrays_at(const Arrays *arrays, size_t index)
{
    return arrays->items.items[index];
}

/* Adds the arrays of a .npz file, or that of a .npy file under `name`. */
Status arrays_load(Context *owner, Arrays *arrays, const char *path, const char *name);

/* Writes a .npz file. A type that NumPy lacks becomes float32. */
Status arrays_save(Context *context, const Arrays *arrays, const char *path);

/* As in a .npy file's header, up to the closing quote: "f4'". NULL for a type that NumPy lacks. */
const char *numpy_code(DType dtype);

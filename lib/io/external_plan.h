/* Laying weights out in a data file while a model is written. */
#pragma once

#include "io/binary/output.h"
#include "ir/ir.h"

typedef struct ExternalPlan {
    const char *location;
    Output *data;    /* Receives the data file. */
    bool attributes; /* Large Constant nodes and the like go there too. */
} ExternalPlan;

/* The values of a tensor's external_data entries. */
typedef struct ExternalPlace {
    const char *location;
    char offset[24];
    char length[24];
} ExternalPlace;

/* Takes a NULL plan. */
bool plan_takes(const ExternalPlan *plan, const Stored *stored, bool in_attribute);

ExternalPlace plan_add(const ExternalPlan *plan, const Data *data);

/* Writes a model that has been through model_make_writable(). A NULL plan keeps all data inside. */
typedef Status (*ModelWriter)(Model *model, const ExternalPlan *plan, Output *output);

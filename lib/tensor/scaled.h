/* Weights that stay in their file although they are scaled, as when a Conv takes in its norm. */
#pragma once

#include "tensor/data.h"

/*
 * `weight * factors`, multiplied each time it is read. That takes floats: a weight in a file, and
 * one factor for all of it or for each index of one axis. Otherwise NULL, with no failure.
 */
Data *data_scaled(Context *context, const Data *weight, const Data *factors);

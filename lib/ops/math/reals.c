#include "ops/math/reals.h"

#include <math.h>

#include "tensor/broadcast.h"
#include "tensor/cast.h"

double real_add(double a, double b)
{
    return a + b;
}

double real_subtract(double a, double b)
{
    return a - b;
}

double real_multiply(double a, double b)
{
    return a * b;
}

double real_divide(double a, double b)
{
    return a / b;
}

double real_min(double a, double b)
{
    return b < a || isnan(b) ? b : a;
}

double real_max(double a, double b)
{
    return b > a || isnan(b) ? b : a;
}

double real_add_square(double total, double x)
{
    return total + x * x;
}

double real_add_magnitude(double total, double x)
{
    return total + fabs(x);
}

double real_log_add(double a, double b)
{
    double larger = real_max(a, b);
    return isfinite(larger) ? larger + log1p(exp(real_min(a, b) - larger)) : larger;
}

static bool all_exact_integers(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(values[i]) < 0x1p53)) {
            return false;
        }
    }
    return true;
}

bool reals_new(Evaluation *call, int rank, const int64_t *dims, double fill, Reals *reals)
{
    *reals = (Reals){.rank = rank};
    if (rank > LIMIT_RANK || !dims_count(rank, dims, &reals->count)) {
        return false;
    }
    reals->dims = arena_copy(call->scratch, dims, (size_t)rank, sizeof *dims);
    reals->values = eval_scratch(call, reals->count, sizeof *reals->values);
    if (!reals->dims || !reals->values) {
        return false;
    }
    for (size_t i = 0; fill != 0 && i < reals->count; i++) {
        reals->values[i] = fill;
    }
    return true;
}

bool reals_of_input(Evaluation *call, size_t index, Reals *reals)
{
    const View *view = eval_input(call, index);
    if (!view || !dtype_is_real(view->dtype) ||
        !reals_new(call, view->rank, view->dims, 0, reals)) {
        return false;
    }
    load_reals(view->dtype, view->elements, 0, view->count, reals->values);
    return dtype_is_float(view->dtype) || all_exact_integers(reals->values, reals->count);
}

Reals reals_reshaped(Reals reals, int rank, const int64_t *dims)
{
    return (Reals){rank, dims, reals.count, reals.values};
}

double reals_largest(Reals reals)
{
    double largest = 0;
    for (size_t i = 0; i < reals.count; i++) {
        largest = real_max(largest, fabs(reals.values[i]));
    }
    return largest;
}

bool reals_apply(Reals target, RealOperation operation, Reals operand)
{
    View shape = {.rank = operand.rank, .dims = operand.dims};
    const View *operands[] = {&shape};
    size_t count;
    if (!view_broadcasts_to(&shape, target.rank, target.dims) ||
        !dims_count(operand.rank, operand.dims, &count) || count != operand.count) {
        return false;
    }
    Broadcast walk;
    for (bool more = broadcast_start(&walk, target.rank, target.dims, operands, 1); more;
         more = broadcast_next(&walk)) {
        double *run = target.values + walk.position;
        for (size_t i = 0; i < walk.length; i++) {
            run[i] = operation(run[i], operand.values[walk.offsets[0] + i * walk.steps[0]]);
        }
    }
    return true;
}

void reals_accumulate(Reals target, RealOperation operation, Reals source)
{
    View shape = {.rank = target.rank, .dims = target.dims};
    const View *operands[] = {&shape};
    Broadcast walk;
    for (bool more = broadcast_start(&walk, source.rank, source.dims, operands, 1); more;
         more = broadcast_next(&walk)) {
        for (size_t i = 0; i < walk.length; i++) {
            double *total = &target.values[walk.offsets[0] + i * walk.steps[0]];
            *total = operation(*total, source.values[walk.position + i]);
        }
    }
}

bool output_store(const Output *output, size_t first, size_t count, const double *values)
{
    if (dtype_is_integer(output->dtype) && !all_exact_integers(values, count)) {
        return false;
    }
    char *start = (char *)output->elements + first * output->item_size;
    return cast_elements(ONNXSURG_DOUBLE, values, output->dtype, start, count, (Rounding){0});
}

bool reals_emit(Evaluation *call, size_t index, Reals reals)
{
    Output output;
    if (!eval_wants(call, index)) {
        return true;
    }
    return eval_output(call, index, &output) && output.count == reals.count &&
           output_store(&output, 0, reals.count, reals.values);
}

Lanes lanes_of(const View *view, int first, int end)
{
    Lanes lanes = {1, 1, 1};
    if (view->count == 0) {
        return (Lanes){0, 0, 1};
    }
    for (int axis = 0; axis < view->rank; axis++) {
        size_t *part = axis < first ? &lanes.outer : axis < end ? &lanes.length : &lanes.inner;
        *part *= (size_t)view->dims[axis];
    }
    return lanes;
}

size_t lanes_count(Lanes lanes)
{
    return lanes.outer * lanes.inner;
}

size_t lanes_start(Lanes lanes, size_t lane)
{
    return lane / lanes.inner * lanes.length * lanes.inner + lane % lanes.inner;
}

bool work_is_affordable(double count, double steps)
{
    return count * steps <= LIMIT_KERNEL_MEGA_STEPS * 1e6;
}

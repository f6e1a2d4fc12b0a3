/*
 * A block of B is copied into panels that stay in the cache, and each tile of the result is summed
 * in registers. No fused multiply-add is used, so the vector code gives the portable code's bits.
 */
#include "run/kernels/gemm.h"

#include "run/kernels/kernels.h"

/* On Windows, GCC does not align the stack for AVX. */
#if defined(__x86_64__) && defined(__GNUC__) && (defined(__clang__) || !defined(_WIN32))
#define HAS_AVX_TILE 1
#include <immintrin.h>
#endif

enum {
    TILE_ROWS = 6,
    TILE_COLUMNS = 16,
    BLOCK_DEPTH = 256,
    BLOCK_COLUMNS = 128
};

typedef struct Tile {
    const float *rows[TILE_ROWS]; /* Of A. Past its last row they repeat that one. */
    size_t step;                  /* Along those rows. */
    const float *panel;           /* depth x TILE_COLUMNS */
    size_t depth;
    float sums[TILE_ROWS][TILE_COLUMNS];
} Tile;

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Two rows at a time fit the registers of any vector unit. */
static void multiply_portably(Tile *tile)
{
    for (size_t row = 0; row < TILE_ROWS; row += 2) {
        float upper[TILE_COLUMNS] = {0};
        float lower[TILE_COLUMNS] = {0};
        for (size_t k = 0; k < tile->depth; k++) {
            const float *b = tile->panel + k * TILE_COLUMNS;
            float first = tile->rows[row][k * tile->step];
            float second = tile->rows[row + 1][k * tile->step];
            for (size_t j = 0; j < TILE_COLUMNS; j++) {
                upper[j] += first * b[j];
                lower[j] += second * b[j];
            }
        }
        memcpy(tile->sums[row], upper, sizeof upper);
        memcpy(tile->sums[row + 1], lower, sizeof lower);
    }
}

#ifdef HAS_AVX_TILE

__attribute__((target("avx"))) static void multiply_with_avx(Tile *tile)
{
    __m256 sums[TILE_ROWS][2];
    for (size_t row = 0; row < TILE_ROWS; row++) {
        sums[row][0] = _mm256_setzero_ps();
        sums[row][1] = _mm256_setzero_ps();
    }
    for (size_t k = 0; k < tile->depth; k++) {
        __m256 left = _mm256_loadu_ps(tile->panel + k * TILE_COLUMNS);
        __m256 right = _mm256_loadu_ps(tile->panel + k * TILE_COLUMNS + 8);
#pragma GCC unroll 6
        for (size_t row = 0; row < TILE_ROWS; row++) {
            __m256 a = _mm256_broadcast_ss(tile->rows[row] + k * tile->step);
            sums[row][0] = _mm256_add_ps(sums[row][0], _mm256_mul_ps(a, left));
            sums[row][1] = _mm256_add_ps(sums[row][1], _mm256_mul_ps(a, right));
        }
    }
    for (size_t row = 0; row < TILE_ROWS; row++) {
        _mm256_storeu_ps(tile->sums[row], sums[row][0]);
        _mm256_storeu_ps(tile->sums[row] + 8, sums[row][1]);
    }
}

#endif

static void multiply_tile(Tile *tile)
{
#ifdef HAS_AVX_TILE
    if (__builtin_cpu_supports("avx")) {
        multiply_with_avx(tile);
        return;
    }
#endif
    multiply_portably(tile);
}

/* `b` starts at the panel's corner. Columns past `width` are zero. */
static void pack_panel(FloatMatrix b, size_t depth, size_t width, float *panel)
{
    if (width == TILE_COLUMNS && b.column_step == 1) {
        for (size_t k = 0; k < depth; k++) {
            memcpy(panel + k * TILE_COLUMNS, b.values + k * b.row_step,
                   TILE_COLUMNS * sizeof(float));
        }
        return;
    }
    for (size_t j = 0; j < TILE_COLUMNS; j++) {
        for (size_t k = 0; k < depth; k++) {
            panel[k * TILE_COLUMNS + j] =
                j < width ? b.values[k * b.row_step + j * b.column_step] : 0;
        }
    }
}

static void add_tile(const Tile *tile, size_t height, size_t width, float *result, size_t step)
{
    for (size_t row = 0; row < height; row++) {
        for (size_t j = 0; j < width; j++) {
            result[row * step + j] += tile->sums[row][j];
        }
    }
}

/* The block's depth and columns fit the workspace. */
static void multiply_block(const Product *block, float *panels)
{
    for (size_t j = 0; j < block->columns; j += TILE_COLUMNS) {
        FloatMatrix b = block->b;
        b.values += j * b.column_step;
        pack_panel(b, block->depth, smaller(block->columns - j, TILE_COLUMNS),
                   panels + j * block->depth);
    }
    Tile tile = {.step = block->a.column_step, .depth = block->depth};
    for (size_t i = 0; i < block->rows; i += TILE_ROWS) {
        for (size_t row = 0; row < TILE_ROWS; row++) {
            tile.rows[row] =
                block->a.values + smaller(i + row, block->rows - 1) * block->a.row_step;
        }
        for (size_t j = 0; j < block->columns; j += TILE_COLUMNS) {
            tile.panel = panels + j * block->depth;
            multiply_tile(&tile);
            add_tile(&tile, smaller(block->rows - i, TILE_ROWS),
                     smaller(block->columns - j, TILE_COLUMNS),
                     block->result + i * block->result_step + j, block->result_step);
        }
    }
}

/* For one row, as in a depthwise Conv, packing would cost more than it gains. */
static void multiply_row(const Product *product)
{
    for (size_t k = 0; k < product->depth; k++) {
        const float *b = product->b.values + k * product->b.row_step;
        float a = product->a.values[k * product->a.column_step];
        for (size_t j = 0; j < product->columns; j++) {
            product->result[j] += a * b[j];
        }
    }
}

float *gemm_workspace(Evaluation *call)
{
    return scratch_floats(call, (size_t)BLOCK_DEPTH * BLOCK_COLUMNS);
}

void gemm(const Product *product, float *workspace)
{
    if (product->rows == 1 && product->b.column_step == 1) {
        multiply_row(product);
        return;
    }
    for (size_t j = 0; j < product->columns; j += BLOCK_COLUMNS) {
        for (size_t k = 0; k < product->depth; k += BLOCK_DEPTH) {
            Product block = *product;
            block.a.values += k * block.a.column_step;
            block.b.values += k * block.b.row_step + j * block.b.column_step;
            block.depth = smaller(product->depth - k, BLOCK_DEPTH);
            block.columns = smaller(product->columns - j, BLOCK_COLUMNS);
            block.result += j;
            multiply_block(&block, workspace);
        }
    }
}

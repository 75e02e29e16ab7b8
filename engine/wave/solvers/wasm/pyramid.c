// The line-integral pyramid of `engine.wave.phase_drag`.
//
// Going up, two edges become their sum, which is an edge of the next level, and their difference,
// which is all that the way down needs to place the point between them.
#include "pyramid.h"

// A quarter of the circulation of each square in a row, and 0 off the grid.
INLINE void find_lobes(Level level, int y, float *lobes) {
    int stride = level.stride;
    const float *gx = level.gx + y * stride, *gy = level.gy + y * stride;
    Vector share = all(0 <= y && y < level.height - 1 ? 0.25f : 0);
    for (int x = 0; x < stride; x += LANES)
        V(lobes[x]) = share * ((V(gx[x]) - V(gx[x + stride])) + (V(gy[x + 1]) - V(gy[x])));
    lobes[level.width - 1] = lobes[stride - 1] = 0;
}

INLINE Vector across(const float *gx, const float *lobes, const float *below, int x) {
    return V(gx[x]) - V(lobes[x]) + V(below[x]);
}

INLINE Vector upward(const float *gy, const float *lobes, int x) {
    return V(gy[x]) + V(lobes[x]) - V(lobes[x - 1]);
}

static void coarsen(Level level, Level coarse) {
    int stride = level.stride, last = level.width - 1;
    float *below = level.lobes, *lobes = below + stride, *above = lobes + stride;
    find_lobes(level, -1, below);
    for (int row = 0; row < coarse.height; row++) {
        // The last row is kept even if it is odd, and then follows straight on from the one before.
        int y = 2 * row < level.height ? 2 * row : level.height - 1;
        if (y % 2) find_lobes(level, y - 1, below);
        find_lobes(level, y, lobes);
        find_lobes(level, y + 1, above);

        const float *gx = level.gx + y * stride, *gy = level.gy + y * stride;
        float *dx = level.dx + row * stride, *sum_x = coarse.gx + row * coarse.stride;
        float *dy = level.dy + row * stride, *sum_y = coarse.gy + row * coarse.stride;
        for (int x = 0; x < stride; x += 2 * LANES) {
            Vector a = across(gx, lobes, below, x), b = across(gx, lobes, below, x + LANES);
            V(sum_x[x / 2]) = evens(a, b) + odds(a, b);
            V(dx[x / 2]) = evens(a, b) - odds(a, b);
        }
        for (int x = 0; x < stride; x += 2 * LANES) {
            Vector a = upward(gy, lobes, x), next_a = upward(gy + stride, above, x);
            Vector b = upward(gy, lobes, x + LANES), next_b = upward(gy + stride, above, x + LANES);
            V(sum_y[x / 2]) = evens(a + next_a, b + next_b);
            V(dy[x]) = a - next_a;
            V(dy[x + LANES]) = b - next_b;
        }
        sum_y[coarse.width - 1] = (upward(gy, lobes, last) + upward(gy + stride, above, last))[0];

        float *spare = below;
        below = above, above = spare;
    }
}

static void refine(Level level, Level coarse) {
    int stride = level.stride;
    for (int row = 0; row < coarse.height; row++) {
        int y = 2 * row < level.height ? 2 * row : level.height - 1;
        const float *kept = coarse.values + row * coarse.stride, *dx = level.dx + row * stride;
        float *line = level.values + y * stride;
        for (int x = 0; x < stride / 2; x += LANES)
            interleave(line + 2 * x, V(kept[x]), 0.5f * (V(kept[x]) + V(kept[x + 1]) + V(dx[x])));
        line[level.width - 1] = kept[coarse.width - 1];
        if (y == 0 || y % 2) continue;
        const float *dy = level.dy + (row - 1) * stride;
        float *between = line - stride, *before = between - stride;
        for (int x = 0; x < stride; x += LANES)
            V(between[x]) = 0.5f * (V(before[x]) + V(line[x]) + V(dy[x]));
    }
}

static void place_corners(Level top) {
    int up = top.stride;
    float lobe = 0.25f * (top.gx[0] - top.gx[up] + top.gy[1] - top.gy[0]);
    float low = (top.gx[0] - lobe) / 2, high = (top.gx[up] + lobe) / 2;
    float rise = (top.gy[0] + top.gy[1]) / 4;
    top.values[0] = -low - rise, top.values[1] = low - rise;
    top.values[up] = rise - high, top.values[up + 1] = rise + high;
}

void integrate(const Level *level) {
    if (level->width == 2 && level->height == 2) {
        place_corners(*level);
        return;
    }
    coarsen(level[0], level[1]);
    integrate(level + 1);
    refine(level[0], level[1]);
}

#version 430
// The pyramid's first level, straight from the phases.
#include "pyramid.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer phase;
layout(binding = 4, rgba32f) readonly uniform imageBuffer rates;

// The 4 × 4 cells from one before `at`, by rows. Where `at` is odd it is the grid's last
// column or row, so only the first two count.
#define GATHER(image, at, rows) { \
    int block = block_of(at); \
    for (int j = 0; j < 3; j++) { \
        vec4 a = imageLoad(image, block + (j - 1) * pitch() - 1); \
        vec4 b = imageLoad(image, block + (j - 1) * pitch()); \
        vec4 c = imageLoad(image, block + (j - 1) * pitch() + 1); \
        if (j > 0) rows[max(2 * j - 1, 0)] = vec4(a.y, b.xy, c.x); \
        if (j < 2) rows[min(2 * j, 3)] = vec4(a.w, b.zw, c.z); \
    } \
    if ((at.y & 1) == 1) rows = mat4(rows[1], rows[2], rows[3], rows[3]); \
    if ((at.x & 1) == 1) for (int j = 0; j < 4; j++) rows[j] = rows[j].yzww; \
}

vec4 wrapped(vec4 difference) {
    vec4 nearest = difference - 2.0 * PI * roundEven(difference / (2.0 * PI));
    // Only a difference from NO_PHASE is this large.
    return mix(vec4(0.0), nearest, lessThan(abs(difference), vec4(7.0)));
}

void main() {
    ivec2 point = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(point, level_above(grid_level()).yz))) return;
    ivec2 at = point_below(grid_level(), point);
    mat4 angle, rate, gx, gy;
    GATHER(phase, at, angle)
    GATHER(rates, at, rate)
    for (int j = 0; j < 4; j++) {
        gx[j] = rate[j] * wrapped(angle[j].yzww - angle[j]);
        gy[j] = rate[j] * wrapped(angle[min(j + 1, 3)] - angle[j]);
    }
    coarsen(grid_level(), point, gx, gy);
}

#version 430
// The pyramid's first level, straight from the phases.
#include "pyramid.glsl"
#include "gather.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer phase;
layout(binding = 4, rgba32f) readonly uniform imageBuffer rates;

// From cycles to radians.
vec4 wrapped(vec4 difference) {
    vec4 nearest = 2.0 * PI * (difference - roundEven(difference));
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

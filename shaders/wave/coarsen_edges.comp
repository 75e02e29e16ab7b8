#version 430
// The pyramid's first level, from the edges between the cells.
#include "pyramid.glsl"
#include "gather.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer across;
layout(binding = 4, rgba32f) readonly uniform imageBuffer upward;

void main() {
    ivec2 point = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(point, level_above(grid_level()).yz))) return;
    ivec2 at = point_below(grid_level(), point);
    mat4 gx, gy;
    GATHER(across, at, gx)
    GATHER(upward, at, gy)
    coarsen(grid_level(), point, gx, gy);
}

#version 430
// One level up the pyramid.
#include "pyramid.glsl"

uniform ivec3 fine;

void main() {
    ivec2 point = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(point, level_above(fine).yz))) coarsen_level(fine, point);
}

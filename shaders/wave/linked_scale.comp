#version 430
// Multiplies a field by a complex factor for each cell and spin.
#include "linked.glsl"

layout(binding = 0, std430) writeonly buffer Source { vec4 new_source[]; };
layout(binding = 3, rgba32f) readonly uniform imageBuffer factors;

void main() {
    if (off_grid()) return;
    int place = place_of(own_cell());
    new_source[place] = times(imageLoad(factors, place), imageLoad(source, place));
}

#version 430
// Half of a Visscher step: onto += span · H source.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer onto;
layout(binding = 3, std430) writeonly buffer Onto { vec4 new_onto[]; };
uniform float span;

void main() {
    int first = own_run();
    Column left = column(first - 1), here = column(first);
    for (int n = 0; n < RUN; n++) {
        int block = first + n;
        Column right = column(block + 1);
        new_onto[block] = imageLoad(onto, block) + span * hamiltonian(block, left, here, right);
        left = here;
        here = right;
    }
}

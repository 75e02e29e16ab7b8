#version 430
// Half of a Visscher step: onto += span · H source.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer onto;
layout(binding = 3, std430) writeonly buffer Onto { vec4 new_onto[]; };
uniform float span;

void main() {
    int block = own_block();
    vec4 change = span * hamiltonian(block, imageLoad(source, block));
    new_onto[block] = imageLoad(onto, block) + change;
}

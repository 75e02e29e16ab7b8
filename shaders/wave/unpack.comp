#version 430
// Writes ψ, unstaggered, at one texel for each cell.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer imag;
layout(binding = 4, rg32f) writeonly restrict uniform image2D psi;

void main() {
    int block = own_block();
    vec4 re = imageLoad(source, block);
    vec4 im = imageLoad(imag, block) + 0.5 * dt * hamiltonian(block);
    for (int i = 0; i < 4; i++) {
        ivec2 cell = first_cell(block) + ivec2(i & 1, i >> 1);
        if (all(lessThan(uvec2(cell), uvec2(size)))) imageStore(psi, cell, vec4(re[i], im[i], 0.0, 0.0));
    }
}

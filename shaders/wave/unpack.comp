#version 430
// Writes ψ, unstaggered, at one texel for each cell.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) readonly restrict uniform image2D imag;
layout(binding = 4, rg32f) writeonly restrict uniform image2D psi;

void main() {
    ivec2 texel = own_texel();
    if (!on_grid(texel)) return;
    vec4 re = imageLoad(source, texel);
    vec4 im = imageLoad(imag, texel) + 0.5 * dt * hamiltonian(texel, re);
    for (int i = 0; i < 4; i++) {
        ivec2 cell = 2 * (texel - 1) + ivec2(i & 1, i >> 1);
        if (all(lessThan(cell, size))) imageStore(psi, cell, vec4(re[i], im[i], 0.0, 0.0));
    }
}

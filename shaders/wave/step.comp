#version 430
// Half of a Visscher step: onto += span · H source.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) restrict uniform image2D onto;
uniform float span;

void main() {
    ivec2 texel = own_texel();
    if (!on_grid(texel)) return;
    vec4 change = span * hamiltonian(texel, imageLoad(source, texel));
    imageStore(onto, texel, imageLoad(onto, texel) + change);
}

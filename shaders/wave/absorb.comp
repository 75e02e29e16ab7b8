#version 430
#include "blocks.glsl"

layout(binding = 0, rgba32f) readonly uniform imageBuffer real;
layout(binding = 0, std430) writeonly buffer Real { vec4 new_real[]; };
layout(binding = 1, rgba32f) readonly uniform imageBuffer imag;
layout(binding = 1, std430) writeonly buffer Imag { vec4 new_imag[]; };
layout(binding = 2, rgba32f) readonly uniform imageBuffer kept;

void main() {
    int block = own_block();
    vec4 factor = imageLoad(kept, block);
    new_real[block] = factor * imageLoad(real, block);
    new_imag[block] = factor * imageLoad(imag, block);
}

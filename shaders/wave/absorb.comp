#version 430
#include "blocks.glsl"

layout(binding = 0, rgba32f) restrict uniform image2D real;
layout(binding = 1, rgba32f) restrict uniform image2D imag;
layout(binding = 2, rgba32f) readonly restrict uniform image2D kept;

void main() {
    ivec2 texel = own_texel();
    if (!on_grid(texel)) return;
    vec4 factor = imageLoad(kept, texel);
    imageStore(real, texel, factor * imageLoad(real, texel));
    imageStore(imag, texel, factor * imageLoad(imag, texel));
}

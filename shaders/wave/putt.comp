#version 430
// Multiplies an unstaggered ψ by the putt wave.
#include "blocks.glsl"

layout(binding = 0, rgba32f) restrict uniform image2D real;
layout(binding = 1, rgba32f) restrict uniform image2D imag;
uniform vec4 club;  // centre, radius, strength
uniform vec2 aim;

void main() {
    ivec2 texel = own_texel();
    if (!on_grid(texel)) return;
    vec2 offset = vec2(2 * (texel - 1)) + 0.5 - club.xy;
    vec4 x = offset.x + vec4(0, 1, 0, 1), y = offset.y + vec4(0, 0, 1, 1);
    vec4 along = x * aim.x + y * aim.y, across = y * aim.x - x * aim.y;
    vec4 angle = club.w * club.z * atan(along / sqrt(across * across + club.z * club.z));
    // GPUs promise an accurate sine only near zero.
    angle -= 2.0 * PI * round(angle / (2.0 * PI));
    vec4 re = imageLoad(real, texel), im = imageLoad(imag, texel);
    imageStore(real, texel, re * cos(angle) - im * sin(angle));
    imageStore(imag, texel, re * sin(angle) + im * cos(angle));
}

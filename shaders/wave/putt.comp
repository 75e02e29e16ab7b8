#version 430
// Multiplies an unstaggered ψ by the putt wave.
#include "blocks.glsl"

layout(binding = 0, rgba32f) readonly uniform imageBuffer real;
layout(binding = 0, std430) writeonly buffer Real { vec4 new_real[]; };
layout(binding = 1, rgba32f) readonly uniform imageBuffer imag;
layout(binding = 1, std430) writeonly buffer Imag { vec4 new_imag[]; };
uniform vec4 club;  // centre, radius, strength
uniform vec2 aim;

void main() {
    int block = own_block();
    vec2 offset = vec2(first_cell(block)) + 0.5 - club.xy;
    vec4 x = offset.x + vec4(0, 1, 0, 1), y = offset.y + vec4(0, 0, 1, 1);
    vec4 along = x * aim.x + y * aim.y, across = y * aim.x - x * aim.y;
    vec4 angle = club.w * club.z * atan(along / sqrt(across * across + club.z * club.z));
    // GPUs promise an accurate sine only near zero.
    angle -= 2.0 * PI * round(angle / (2.0 * PI));
    vec4 re = imageLoad(real, block), im = imageLoad(imag, block);
    new_real[block] = re * cos(angle) - im * sin(angle);
    new_imag[block] = re * sin(angle) + im * cos(angle);
}

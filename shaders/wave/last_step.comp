#version 430
// A turn's last half step, which also records the phase for the drag.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer imag;
layout(binding = 3, std430) writeonly buffer Imag { vec4 new_imag[]; };
layout(binding = 4, std430) writeonly buffer Phase { vec4 new_phase[]; };
uniform float faintest;

// atan2 in whole cycles, within 2e-6 radians. A driver's own is slower, and may square tiny numbers.
vec4 cycles(vec4 x, vec4 y) {
    vec4 t = (abs(x) - abs(y)) / (abs(x) + abs(y)), s = t * t;
    vec4 odd = -0.018427286 + s * (0.008263894 + s * -0.001818753);
    odd = 0.159151070 + s * (-0.052932577 + s * (0.030763652 + s * odd));
    vec4 from_y_axis = 0.125 + t * odd;
    vec4 angle = 0.25 - mix(from_y_axis, -from_y_axis, lessThan(x, vec4(0.0)));
    return mix(angle, -angle, lessThan(y, vec4(0.0)));
}

void main() {
    int first = own_run();
    Column left = column(first - 1), here = column(first);
    for (int n = 0; n < RUN; n++) {
        int block = first + n;
        Column right = column(block + 1);
        vec4 change = 0.5 * dt * hamiltonian(block, left, here, right);
        vec4 re = here.own, im = imageLoad(imag, block) - change;
        new_imag[block] = im - change;
        bvec4 lit = greaterThan(max(abs(re), abs(im)), vec4(faintest));
        new_phase[block] = mix(vec4(NO_PHASE), cycles(re, im), lit);
        left = here;
        here = right;
    }
}

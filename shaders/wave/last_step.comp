#version 430
// A turn's last half step, which also records the phase for the drag.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer imag;
layout(binding = 3, std430) writeonly buffer Imag { vec4 new_imag[]; };
layout(binding = 4, std430) writeonly buffer Phase { vec4 new_phase[]; };
uniform float faintest;

void main() {
    int block = own_block();
    vec4 re = imageLoad(source, block);
    vec4 change = 0.5 * dt * hamiltonian(block, re);
    vec4 im = imageLoad(imag, block) - change;
    new_imag[block] = im - change;
    // Scaled, since a driver's atan may square tiny numbers. atan(0, 0) is never chosen.
    vec4 large = max(abs(re), abs(im));
    vec4 angle = atan(im / large, re / large);
    new_phase[block] = mix(vec4(NO_PHASE), angle, greaterThan(large, vec4(faintest)));
}

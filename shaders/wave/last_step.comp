#version 430
// A turn's last half step, which also records the phase for the drag.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) restrict uniform image2D imag;
layout(binding = 4, rgba32f) writeonly restrict uniform image2D phase;
uniform float faintest;

void main() {
    ivec2 texel = own_texel();
    if (!on_grid(texel)) return;
    vec4 re = imageLoad(source, texel);
    vec4 change = 0.5 * dt * hamiltonian(texel, re);
    vec4 im = imageLoad(imag, texel) - change;
    imageStore(imag, texel, im - change);
    // Scaled, since a driver's atan may square tiny numbers. atan(0, 0) is never chosen.
    vec4 large = max(abs(re), abs(im));
    vec4 angle = atan(im / large, re / large);
    imageStore(phase, texel, mix(vec4(NO_PHASE), angle, greaterThan(large, vec4(faintest))));
}

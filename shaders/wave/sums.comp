#version 430
// For each workgroup: the conserved norm, the sum of |ψ|², and the overlap with the target.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer imag;
layout(binding = 4, rgba32f) readonly uniform imageBuffer target;
uniform int groups;  // that it would take to visit every block at once

#include "totals.glsl"

void main() {
    vec4 total = vec4(0.0);
    int leap = int(gl_NumWorkGroups.x) * LANES;
    for (int block = own_block(); block <= pitch() + groups * LANES; block += leap) {
        vec4 re = imageLoad(source, block), goal = imageLoad(target, block);
        vec4 change = 0.5 * dt * hamiltonian(block);
        vec4 im = imageLoad(imag, block) + change;
        float weight = dot(re, re) + dot(im, im);
        total += vec4(weight - dot(change, change), weight, dot(goal, re), dot(goal, im));
    }
    add_up(total, 0);
}

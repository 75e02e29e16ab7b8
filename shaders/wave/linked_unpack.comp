#version 430
// Writes ψ at one texel for each cell: whole, and merged as `observables.merged` does.
#include "linked.glsl"

layout(binding = 3, rgba32f) writeonly restrict uniform image2D spinors;
layout(binding = 4, rg32f) writeonly restrict uniform image2D psi;

void main() {
    if (off_grid()) return;
    vec4 f = imageLoad(source, place_of(own_cell()));
    vec2 larger = dot(f.xy, f.xy) >= dot(f.zw, f.zw) ? f.xy : f.zw;
    imageStore(spinors, own_cell(), f);
    imageStore(psi, own_cell(), vec4(larger * (length(f) / max(length(larger), 1e-18)), 0.0, 0.0));
}

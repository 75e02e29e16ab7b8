#include "blocks.glsl"

layout(binding = 0, rgba32f) readonly uniform imageBuffer source;
layout(binding = 1, rgba32f) readonly uniform imageBuffer potential;
layout(binding = 2, rgba32f) readonly uniform imageBuffer drag;

uniform float dt;

// The stencil is 1-2-1 down times 1-2-1 across. This is a block of the source, and its sums down.
struct Column {
    vec4 own, sums;
};

Column column(int block) {
    vec4 f = imageLoad(source, block);
    vec2 below = imageLoad(source, block - pitch()).zw, above = imageLoad(source, block + pitch()).xy;
    return Column(f, (vec4(below, f.xy) + vec4(f.zw, above)) + 2.0 * f);
}

// H applied to the source at one block.
vec4 hamiltonian(int block, Column left, Column here, Column right) {
    vec4 a = left.sums, b = here.sums, c = right.sums, f = here.own;
    vec4 around = (vec4(a.y, b.x, a.w, b.z) + vec4(b.y, c.x, b.w, c.z)) + 2.0 * b;
    vec4 v = imageLoad(potential, block);
    vec4 value = (v + imageLoad(drag, block)) * f + (2.0 * f - 0.125 * around);
    return mix(vec4(0.0), value, lessThan(v, vec4(WALL)));
}

vec4 hamiltonian(int block) {
    return hamiltonian(block, column(block - 1), column(block), column(block + 1));
}

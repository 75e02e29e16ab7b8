#version 430
// For each row of texels: the conserved norm, the sum of |ψ|², and the overlap with the target.
#include "hamiltonian.glsl"

layout(binding = 3, rgba32f) readonly restrict uniform image2D imag;
layout(binding = 4, rgba32f) readonly restrict uniform image2D target;
layout(std430, binding = 0) writeonly buffer Rows { vec4 rows[]; };

shared vec4 parts[gl_WorkGroupSize.y][gl_WorkGroupSize.x];

void main() {
    uvec2 lane = gl_LocalInvocationID.xy;
    vec4 total = vec4(0.0);
    for (ivec2 texel = own_texel(); on_grid(texel); texel.x += int(gl_WorkGroupSize.x)) {
        vec4 re = imageLoad(source, texel), goal = imageLoad(target, texel);
        vec4 change = 0.5 * dt * hamiltonian(texel, re);
        vec4 im = imageLoad(imag, texel) + change;
        float weight = dot(re, re) + dot(im, im);
        total += vec4(weight - dot(change, change), weight, dot(goal, re), dot(goal, im));
    }
    parts[lane.y][lane.x] = total;
    memoryBarrierShared();
    barrier();
    if (lane.x == 0u && on_grid(own_texel())) {
        for (uint other = 1u; other < gl_WorkGroupSize.x; other++) total += parts[lane.y][other];
        rows[gl_GlobalInvocationID.y] = total;
    }
}

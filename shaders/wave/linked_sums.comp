#version 430
// For each workgroup: the conserved norm, the sum of |ψ|², and the overlap with one target state.
#include "linked.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer ahead;
layout(binding = 4, rgba32f) readonly uniform imageBuffer target;
uniform int first_total;

#include "totals.glsl"

void main() {
    vec4 total = vec4(0.0);
    int leap = int(gl_NumWorkGroups.x) * LANES;
    int start = int(gl_WorkGroupID.x) * LANES + int(gl_LocalInvocationIndex);
    for (int place = start; place < place_of(size); place += leap) {
        vec4 f = imageLoad(source, place);
        total += vec4(dot(f, imageLoad(ahead, place)), dot(f, f), inner(imageLoad(target, place), f));
    }
    add_up(total, first_total);
}

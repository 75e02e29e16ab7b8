#version 330
uniform float pitch;
in vec2 here;
flat in vec4 needle;
flat in vec3 ink;
out vec4 result;

#include "spin.glsl"

void main() {
    vec2 tip = needle.xy;
    float beyond = min(from_segment(here, -tip, tip) - 0.04 * needle.z, distance(here, tip) - 0.125 * needle.z);
    // White in a dark rim, to show on the crest and on the skirts alike.
    float core = clamp(0.5 - beyond, 0.0, 1.0), rim = clamp(1.0 - beyond / (0.09 * pitch), 0.0, 1.0);
    result = vec4(mix(ink, vec3(1.0), core), needle.w * max(core, 0.7 * rim));
}

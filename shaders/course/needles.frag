#version 330
// The spin from place to place, as the hand of a Bloch dial would show it.
uniform sampler2D psi;  // both spins
uniform float survival;
uniform float zoom;     // pixels to a cell
uniform float pitch;    // pixels from needle to needle
uniform vec3 across;    // how the dial projects a Bloch vector
uniform vec3 down;
in vec2 uv;
out vec4 result;

#include "spin.glsl"

void main() {
    ivec2 size = textureSize(psi, 0);
    vec2 pixel = uv * vec2(size) * zoom, here = in_brick(pixel, pitch);
    vec4 z = texelFetch(psi, clamp(ivec2((pixel - here) / zoom), ivec2(0), size - 1), 0);
    float shown = smoothstep(2e-5, 2.2e-4, dot(z, z) * survival);
    if (shown <= 0.0) discard;
    vec3 b = bloch(z);
    float scale = pitch * (0.55 + 0.45 * shown);
    vec2 tip = 0.27 * scale * vec2(dot(b, across), -dot(b, down));
    float beyond = min(from_segment(here, -tip, tip) - 0.04 * scale, distance(here, tip) - 0.125 * scale);
    // White in a dark rim, to show on the crest and on the skirts alike.
    float core = clamp(0.5 - beyond, 0.0, 1.0), rim = clamp(1.0 - beyond / (0.09 * pitch), 0.0, 1.0);
    result = vec4(mix(0.15 * spin_ink(b), vec3(1.0), core), sqrt(shown) * max(core, 0.7 * rim));
}

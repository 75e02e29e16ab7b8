#version 330
// The spin from place to place, as the hand of a Bloch dial would show it. Each needle has a
// square of its own, which is empty where the wave is faint.
uniform sampler2D psi;  // both spins
uniform float survival;
uniform float zoom;     // pixels to a cell
uniform float pitch;    // pixels from needle to needle
uniform vec3 across;    // how the dial projects a Bloch vector
uniform vec3 down;
in vec4 place;          // its centre in pixels
out vec2 here;
flat out vec4 needle;   // its tip, its size and its opacity
flat out vec3 ink;

#include "spin.glsl"

void main() {
    ivec2 size = textureSize(psi, 0);
    vec4 z = texelFetch(psi, clamp(ivec2(place.xy / zoom), ivec2(0), size - 1), 0);
    float shown = smoothstep(2e-5, 2.2e-4, dot(z, z) * survival);
    float scale = pitch * (0.55 + 0.45 * shown);
    vec3 b = bloch(z);
    needle = vec4(0.27 * scale * vec2(dot(b, across), -dot(b, down)), scale, sqrt(shown));
    ink = 0.15 * spin_ink(b);
    here = (vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 0.5) * pitch * sign(shown);
    gl_Position = vec4(2.0 * (place.xy + here) / (zoom * vec2(size)) - 1.0, 0.0, 1.0);
}

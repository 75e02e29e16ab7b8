#version 330
// The potential as a lit surface, at the grid's resolution.
uniform sampler2D potential;
layout(location = 0) out vec4 land;    // premultiplied
layout(location = 1) out vec2 relief;  // the contour number and its steepness

#include "lighting.glsl"

// Even steps for gentle ground, and wider ones up a tall barrier.
float level(int x, int y) {
    float v = nearby(potential, x, y).x / 0.06;
    return 10.0 * sign(v) * log(1.0 + abs(v));
}

void main() {
    float ground = level(0, 0);
    vec2 tilt = 0.5 * vec2(level(1, 0) - level(-1, 0), level(0, 1) - level(0, -1));
    float sun = dot(tilt, -LIGHT.xy) / (0.6 + length(tilt));
    vec4 tint = ground > 0.0
        ? vec4(0.72, 0.56, 0.30, 1.0) * 0.6 * ground / (9.0 + ground)
        : vec4(0.0, 0.02, 0.07, 1.0) * ground / (ground - 6.0);
    land = sun > 0.0
        ? mix(tint, vec4(0.6, 0.9, 0.85, 1.0), 0.3 * sun)
        : mix(tint, vec4(0.0, 0.0, 0.0, 1.0), -0.7 * sun);
    relief = vec2(ground, length(tilt));
}

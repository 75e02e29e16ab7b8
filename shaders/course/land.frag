#version 330
// The potential as a lit surface, at the grid's resolution: sandy where high, blue where low.
uniform sampler2D relief;
layout(location = 0) out vec4 land;     // premultiplied
layout(location = 1) out vec4 contour;  // its number, its steepness, and a thin ridge's glow

#include "lighting.glsl"

float level(int x, int y) {
    return dot(nearby(relief, x, y).xy, vec2(1.0));
}

vec4 tint(float height) {
    return height > 0.0
        ? vec4(0.88, 0.68, 0.32, 1.0) * 0.85 * height / (5.0 + height)
        : vec4(0.02, 0.05, 0.20, 1.0) * height / (height - 3.5);
}

// A ridge may be one cell thick, which would be a hairline.
float glow() {
    float most = 0.0;
    for (int i = -3; i <= 3; i++) {
        float ridge = max(nearby(relief, i, 0).z, nearby(relief, 0, i).z);
        most = max(most, ridge * exp(-0.25 * float(i * i)));
    }
    return most;
}

void main() {
    vec2 here = nearby(relief, 0, 0).xy;
    vec2 tilt = 0.5 * vec2(level(1, 0) - level(-1, 0), level(0, 1) - level(0, -1));
    float sun = dot(tilt, -LIGHT.xy) / (0.5 + length(tilt));
    vec4 rolling = tint(here.x), terrace = tint(here.y) * (here.y > 0.0 ? 0.4 : 0.9);
    vec4 both = rolling + terrace * (1.0 - rolling.a);
    land = sun > 0.0
        ? mix(both, vec4(0.65, 0.9, 0.8, 1.0), 0.42 * sun)
        : mix(both, vec4(0.0, 0.0, 0.0, 1.0), -0.85 * sun);
    contour = vec4(level(0, 0), length(tilt), glow(), 0.0);
}

#version 330
// The wave and the potential as surfaces, at the grid's resolution.
uniform sampler2D psi;
uniform sampler2D potential;
uniform sampler2D colours;  // two rows: amounts, then phases
uniform float survival;
uniform bool by_phase;
in vec2 uv;
layout(location = 0) out vec4 paint;  // premultiplied
layout(location = 1) out vec4 form;   // the wave's slope, the contour number and its steepness

const vec3 LIGHT = vec3(-0.45, 0.55, 0.70);
// The height is a logarithm, so a wave spread over the whole course shows beside a tight one.
const float FAINT = 2.5e-5, PEAK = 6e-3, RELIEF = 17.0;

ivec2 near(int x, int y) {
    return clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(psi, 0) - 1);
}

float height(int x, int y) {
    vec2 z = texelFetch(psi, near(x, y), 0).xy;
    return log(1.0 + dot(z, z) * survival / FAINT) / log(1.0 + PEAK / FAINT);
}

// Even steps for gentle ground, and wider ones up a tall barrier.
float level(int x, int y) {
    float v = texelFetch(potential, near(x, y), 0).x / 0.06;
    return 10.0 * sign(v) * log(1.0 + abs(v));
}

void main() {
    float ground = level(0, 0);
    vec2 tilt = 0.5 * vec2(level(1, 0) - level(-1, 0), level(0, 1) - level(0, -1));
    float sun = dot(tilt, -LIGHT.xy) / (0.6 + length(tilt));
    vec4 land = ground > 0.0
        ? vec4(0.72, 0.56, 0.30, 1.0) * 0.6 * ground / (9.0 + ground)
        : vec4(0.0, 0.02, 0.07, 1.0) * ground / (ground - 6.0);
    land = mix(land, sun > 0.0 ? vec4(0.6, 0.9, 0.85, 1.0) : vec4(0, 0, 0, 1), abs(sun) * (sun > 0.0 ? 0.3 : 0.7));
    land = mix(land, vec4(0, 0, 0, 1), 0.6 * smoothstep(0.05, 0.7, height(-3, 4)));

    float h = height(0, 0);
    vec2 slope = 0.5 * RELIEF * vec2(height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1));
    vec2 z = texelFetch(psi, near(0, 0), 0).xy;
    float angle = h > 1e-4 ? atan(z.y, z.x) : 0.0;
    vec2 entry = by_phase ? vec2(fract(angle / 6.2831853), 0.75) : vec2(0.08 + 0.92 * h, 0.25);
    float diffuse = max(dot(normalize(vec3(-slope, 1.0)), LIGHT), 0.0);
    vec3 body = texture(colours, entry).rgb * (0.42 + 0.8 * diffuse);
    if (by_phase) body *= 0.55 + 0.5 * sqrt(h);
    float opacity = 1.0 - exp(-11.0 * h);

    paint = mix(land, vec4(body, 1.0), opacity);
    form = vec4(slope, ground, length(tilt));
}

#version 330
// The wave as a lit surface over the land, at the grid's resolution.
uniform sampler2D psi;
uniform sampler2D land;
uniform sampler2D contour;
uniform sampler2D colours;  // two rows: amounts, then phases
uniform sampler2D exposure; // where a run's wave has been. A plain beam's middle is 1
uniform float trace;        // the opacity of that
uniform float survival;
uniform bool by_phase;
uniform bool by_spin;  // then psi holds both spins
uniform bool plain;
layout(location = 0) out vec4 paint;  // premultiplied
layout(location = 1) out vec4 form;   // the wave's slope, then the contour

#include "lighting.glsl"
#include "spin.glsl"

// The height is a logarithm, so a wave spread over the whole course shows beside a tight one.
const float FAINT = 2.5e-5, PEAK = 6e-3, RELIEF = 17.0;

float amount(int x, int y) {
    vec4 z = nearby(psi, x, y);
    return 1.0 + (by_spin ? dot(z, z) : dot(z.xy, z.xy)) * (survival / FAINT);
}

float height(float amount) {
    return log(amount) / log(1.0 + PEAK / FAINT);
}

void main() {
    float h = height(amount(0, 0));
    vec2 slope = 0.5 * RELIEF
        * vec2(height(amount(1, 0) / amount(-1, 0)), height(amount(0, 1) / amount(0, -1)));
    vec2 z = nearby(psi, 0, 0).xy;
    float angle = h > 1e-4 ? atan(z.y, z.x) : 0.0;
    vec2 entry = by_phase ? vec2(fract(angle / 6.2831853), 0.75) : vec2(0.08 + 0.92 * h, 0.25);
    float diffuse = max(dot(normalize(vec3(-slope, 1.0)), LIGHT), 0.0);
    vec3 body = texture(colours, entry).rgb;
    if (by_spin) {
        // Lightness still stands for the amount.
        vec3 ink = spin_ink(bloch(nearby(psi, 0, 0)));
        body = mix(0.55 * ink * ink, ink, smoothstep(0.0, 0.75, h));
        body = mix(body, vec3(1.0), 0.4 * smoothstep(0.7, 1.2, h));
    }
    body *= 0.42 + 0.8 * diffuse;
    if (by_phase) body *= 0.55 + 0.5 * sqrt(h);

    float shadow = 0.6 * smoothstep(0.05, 0.7, height(amount(-3, 4)));
    vec4 beneath = mix(nearby(land, 0, 0), vec4(0, 0, 0, 1), shadow);
    paint = mix(beneath, vec4(body, 1.0), 1.0 - exp(-11.0 * h));
    vec3 ground = nearby(contour, 0, 0).xyz;
    vec4 ridge = vec4(mix(vec3(1.0, 0.55, 0.12), vec3(1.0, 0.9, 0.6), ground.z * ground.z), 1.0);
    paint = mix(paint, ridge, ground.z * (0.95 - 0.4 * min(h, 1.0)));
    if (trace > 0.0) {
        float light = sqrt(max(nearby(exposure, 0, 0).x, 0.0));
        vec3 glow = mix(vec3(0.20, 0.70, 1.0), vec3(0.92, 0.99, 1.0), smoothstep(0.35, 1.5, light));
        paint = mix(paint, vec4(glow, 1.0), trace * (1.0 - exp(-1.35 * light)));
    }
    form = vec4(slope, ground.xy);
    if (plain) paint.rgb += gloss(slope, paint.a);
}

#version 330
// Where a run's wave has been, as in a long exposure. A plain beam's middle is 1.
uniform sampler2D exposure;
uniform float opacity;
in vec2 uv;
out vec4 result;

void main() {
    float light = sqrt(max(texture(exposure, uv).x, 0.0));
    vec3 colour = mix(vec3(0.20, 0.70, 1.0), vec3(0.92, 0.99, 1.0), smoothstep(0.35, 1.5, light));
    result = vec4(colour, opacity * (1.0 - exp(-1.35 * light)));
}

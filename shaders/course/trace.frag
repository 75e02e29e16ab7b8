#version 330
// Where a run's wave has been, as in a long exposure. A plain beam's middle is 1.
uniform sampler2D exposure;
uniform float opacity;
in vec2 uv;
out vec4 result;

void main() {
    float light = sqrt(max(texture(exposure, uv).x, 0.0));
    vec3 colour = mix(vec3(0.25, 0.62, 1.0), vec3(0.85, 0.97, 1.0), smoothstep(0.5, 1.7, light));
    result = vec4(colour, opacity * smoothstep(0.02, 1.3, sqrt(light) * min(3.0 * light, 1.0)));
}

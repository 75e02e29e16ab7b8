#version 330
// A density as a pale veil with a contour round it, to show where a putt would lead.
uniform sampler2D psi;
in vec2 uv;
out vec4 result;

void main() {
    vec2 z = texture(psi, uv).xy;
    float height = log(1.0 + dot(z, z) / 2.5e-5) / 5.5;
    float edge = 1.0 - abs(height - 0.25) / (fwidth(height) + 1e-6);
    result = vec4(0.9, 0.95, 1.0, 0.4 * height + 0.5 * max(edge, 0.0));
}

#version 330
// A rounded box is also a circle, a ring, a line and a glow.
uniform sampler2D atlas;
in vec2 local;
in vec2 uv;
flat in vec4 shape;
flat in vec4 tint;
out vec4 result;

void main() {
    vec2 q = abs(local) - shape.xy + shape.z;
    float distance = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - shape.z;
    if (shape.w > 0.0) distance = abs(distance + 0.5 * shape.w) - 0.5 * shape.w;
    float cover = clamp(0.5 - distance / max(1.0, -2.0 * shape.w), 0.0, 1.0);
    if (shape.w < 0.0) cover *= cover;
    result = vec4(tint.rgb, tint.a * cover * texture(atlas, uv).r);
}

#version 330
// In place of light.frag at low quality, where the paint has its gloss already.
uniform sampler2D ground;
uniform sampler2D paint;
in vec2 uv;
out vec4 result;

void main() {
    vec4 base = texture(ground, uv), top = texture(paint, uv) * (1.0 - base.a);
    result = vec4(base.rgb * (1.0 - top.a) + top.rgb, 1.0);
}

#version 330
// At low quality the contours stand still, so they are drawn into the ground once, and sharply.
uniform sampler2D ground;
uniform sampler2D contour;
uniform float zoom;
in vec2 uv;
out vec4 result;

#include "lighting.glsl"

void main() {
    vec4 base = texture(ground, uv);
    // The land's tint will cover part of this.
    float line = 1.4 * contours(texture(contour, uv).xy, zoom, 0.0) * (1.0 - base.a);
    result = vec4(base.rgb + LINE * line, base.a);
}

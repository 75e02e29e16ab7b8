#version 330
// Puts the layers together, adding what must be sharp: the gloss and the contours.
uniform sampler2D ground;
uniform sampler2D paint;
uniform sampler2D form;
uniform float zoom;
uniform float drift;
in vec2 uv;
out vec4 result;

#include "lighting.glsl"

void main() {
    vec4 base = texture(ground, uv), top = texture(paint, uv);
    vec3 colour = base.rgb * (1.0 - top.a) + top.rgb + sheen(texture(form, uv), top.a, zoom, drift);
    result = vec4(mix(colour, base.rgb, base.a), 1.0);
}

#version 330
// Four vertices share one record. The software renderer is far slower with instancing.
uniform vec2 screen;
in vec4 place;   // centre in pixels, unit x axis
in vec4 form;    // half size, corner radius, stroke width (negative: blur)
in vec4 colour;
in vec4 glyph;   // atlas corners; all zero for a plain shape

out vec2 local;
out vec2 uv;
flat out vec4 shape;
flat out vec4 tint;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    float margin = glyph.z > 0.0 ? 0.0 : 1.0 + max(-form.w, 0.0);
    local = (2.0 * corner - 1.0) * (form.xy + margin);
    uv = mix(glyph.xy, glyph.zw, corner);
    // A glyph takes its outline from the atlas alone.
    shape = glyph.z > 0.0 ? vec4(1e4, 1e4, 0.0, 0.0) : form;
    tint = colour;
    vec2 pixel = place.xy + local.x * place.zw + local.y * vec2(-place.w, place.z);
    gl_Position = vec4((2.0 * pixel / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

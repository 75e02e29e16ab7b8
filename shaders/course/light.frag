#version 330
// Puts the layers together, adding what must be sharp: the gloss and the contours.
uniform sampler2D ground;
uniform sampler2D paint;
uniform sampler2D form;
uniform float zoom;
uniform float drift;
in vec2 uv;
out vec4 result;

const vec3 HALFWAY = vec3(-0.244, 0.298, 0.923);

void main() {
    vec4 base = texture(ground, uv), top = texture(paint, uv), shape = texture(form, uv);
    vec3 colour = base.rgb * (1.0 - top.a) + top.rgb;

    float steepness = shape.w / zoom;
    float line = 1.0 - abs(fract(shape.z + drift) - 0.5) / (0.9 * steepness + 1e-6);
    // Contours vanish on the flat, and where they would crowd into a blur.
    float shown = min(shape.w * 12.0, 1.0) * clamp(1.5 - 4.0 * steepness, 0.0, 1.0);
    colour += vec3(0.10, 0.22, 0.20) * max(line, 0.0) * shown;

    float facing = max(dot(vec3(-shape.xy, 1.0), HALFWAY), 0.0);
    float gloss = facing * facing / (1.0 + dot(shape.xy, shape.xy));
    gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss;
    colour += 0.62 * max(gloss - 0.01, 0.0) * top.a * top.a;

    result = vec4(mix(colour, base.rgb, base.a), 1.0);
}

#version 330
// A plain picture of a complex field: hue for its phase, brightness for its size.
// With `amount`, the first channel is a number from 0 to 1 for the colour map instead.
uniform sampler2D field;
uniform sampler2D colours;
uniform bool amount;
in vec2 uv;
out vec4 result;

void main() {
    vec2 z = texture(field, uv).xy;
    float size = min(length(z), 1.0);
    float angle = size > 1e-6 ? atan(z.y, z.x) : 0.0;
    vec3 hue = texture(colours, vec2(fract(angle / 6.2831853), 0.75)).rgb;
    vec3 heat = texture(colours, vec2(z.x, 0.25)).rgb;
    vec3 colour = amount ? heat : hue;
    result = vec4(mix(vec3(0.02, 0.03, 0.06), colour, amount ? min(8.0 * size, 1.0) : sqrt(size)), 1.0);
}

// Markings on the turf. Lengths are in pixels.
uniform sampler2D marks;  // the magnetic field; the potentials of 0 and of 1; water for 0, less for 1
uniform vec3 ink_out, ink_in;  // a field out of the screen, and into it

#include "spin.glsl"

// Where a point lies from the middle of its brick, in rows that are each shifted by half.
vec2 in_brick(vec2 point, float pitch) {
    point.x += 0.5 * pitch * mod(floor(point.y / pitch), 2.0);
    return mod(point, pitch) - 0.5 * pitch;
}

float stroke(float away, float width) {
    return clamp(0.5 + 0.5 * max(width, 1.0) - away, 0.0, 1.0);
}

// The head of an arrow that points along `way`, which has the length of a barb.
float from_barbs(vec2 point, vec2 tip, vec2 way) {
    vec2 aside = 0.75 * vec2(-way.y, way.x);
    return min(from_segment(point, tip, tip - way + aside), from_segment(point, tip, tip - way - aside));
}

// Neither dye is blue, which is for water and ice.
vec3 dyed_by_field(vec3 turf, vec2 at) {
    float field = texture(marks, at).x;
    vec3 dye = field > 0.0 ? vec3(0.78, 0.58, 1.15) : vec3(1.08, 0.50, 0.62);
    return mix(turf, dye * turf.g, 0.9 * sqrt(abs(field)));
}

// A dot for out of the screen and a cross for into it, in a ring that turns as the ball will.
vec3 with_field(vec3 colour, vec2 at, float zoom) {
    vec2 size = vec2(textureSize(marks, 0));
    float field = texture(marks, at).x, strength = abs(field), sense = sign(field);
    float pitch = max(size.x, 1.5 * size.y) * zoom / 14.0, radius = 0.2 * pitch, width = 0.028 * pitch;
    vec2 p = in_brick(at * size * zoom, pitch), q = abs(p);
    float sign_ = field > 0.0
        ? length(p) - 0.04 * pitch
        : from_segment(q, vec2(0.0), vec2(0.4 * radius));
    p.x *= sense;
    vec2 tip = radius * vec2(0.2, 0.98);
    float ring = p.y > 0.0 && p.x > tip.x && p.x < 0.75 * radius ? pitch : abs(length(p) - radius);
    float glyph = stroke(min(min(sign_, ring), from_barbs(p, tip, vec2(0.4 * radius, 0.0))), width);
    float inside = smoothstep(0.0, 0.35, sqrt(strength));
    return mix(colour, field > 0.0 ? ink_out : ink_in, glyph * inside * (0.22 + 0.24 * strength));
}

// Hatching that leans one way for 0 and the other for 1, with arrows downhill and a line on a cliff.
vec3 with_selective(vec3 colour, vec2 at, float zoom, inout float cover) {
    vec2 size = vec2(textureSize(marks, 0)), pixel = at * size * zoom;
    float pitch = max(size.x, 1.5 * size.y) * zoom / 22.0;
    vec4 here = texture(marks, at);
    for (int spin = 0; spin < 2; spin++) {
        vec3 ink = spin == 0 ? ink_0 : ink_1;
        vec4 pick = vec4(0.0, float(1 - spin), float(spin), 0.0);
        float lean = spin == 0 ? 1.0 : -1.0, height = abs(dot(here, pick));
        float band = abs(mod(pixel.x - lean * pixel.y, 0.3 * pitch) - 0.15 * pitch) * 0.707;

        float wet = smoothstep(0.0, 0.2, lean * here.w);
        float ripple = smoothstep(0.8, 1.0, sin(0.8 * pixel.y / zoom + 1.1 * sin(0.4 * pixel.x / zoom)));
        colour = mix(colour, vec3(0.04, 0.14, 0.34) + 0.08 * ripple, 0.85 * wet);
        float hatched = max(0.5 * wet, 0.34 * smoothstep(0.0, 0.2, sqrt(height) - 0.04));
        colour = mix(colour, ink, hatched * (0.12 + stroke(band, 0.028 * pitch)));

        // The two spins' arrows take turns along each row.
        vec2 p = in_brick(pixel + vec2(0.25 * lean * pitch, 0.0), pitch);
        vec2 dx = vec2(0.75, 0.0) / size, dy = vec2(0.0, 0.75) / size, middle = at - p / zoom / size;
        vec2 force = vec2(
            dot(texture(marks, middle - dx) - texture(marks, middle + dx), pick),
            dot(texture(marks, middle - dy) - texture(marks, middle + dy), pick));
        float pull = smoothstep(2e-4, 4e-3, length(force)) * step(length(force), 0.05);
        if (pull > 0.0) {
            vec2 way = normalize(force) * 0.22 * pitch * (0.4 + 0.6 * pull);
            float arrow = min(from_segment(p, -way, way), from_barbs(p, way, 0.65 * way));
            colour = mix(colour, ink, 0.95 * sqrt(pull) * stroke(arrow, 0.055 * pitch));
        }

        vec4 around = vec4(
            dot(texture(marks, at + dx), pick), dot(texture(marks, at - dx), pick),
            dot(texture(marks, at + dy), pick), dot(texture(marks, at - dy), pick));
        vec4 step_ = abs(around - dot(here, pick));
        float cliff = smoothstep(0.02, 0.06, max(max(step_.x, step_.y), max(step_.z, step_.w)));
        colour = mix(colour, ink * (0.62 + 0.38 * stroke(band, 0.1 * pitch)), cliff);
        cover = max(cover, 0.9 * cliff);
    }
    return colour;
}

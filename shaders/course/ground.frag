#version 330
// What seldom changes, at the screen's resolution: turf, sand, ice, water, the cup and walls.
// Alpha is the cover of the walls and the cup's rim, so that they can stand in front of the wave.
uniform sampler2D maps;  // distance from walls, sand, ice, water
uniform float zoom;      // pixels to a cell
uniform vec3 cup;        // centre and radius in cells; no radius, no cup
uniform bool marked;     // by a magnetic field, or by what one spin alone meets
in vec2 uv;
out vec4 result;

#include "marks.glsl"

float speckle(vec2 point) {
    return fract(sin(dot(floor(point), vec2(12.9898, 78.233))) * 43758.5453);
}

void main() {
    vec2 size = vec2(textureSize(maps, 0)), cell = uv * size;
    vec4 here = texture(maps, uv);
    float grain = speckle(gl_FragCoord.xy / max(floor(zoom / 2.0), 1.0)) - 0.5;

    float stripe = smoothstep(-0.04, 0.04, sin((cell.x + 0.35 * cell.y) * 75.0 / size.x));
    vec3 colour = vec3(0.060, 0.205, 0.180) * (1.0 + 0.09 * stripe + 0.05 * grain);
    colour *= 1.12 - 0.75 * dot(uv - 0.5, uv - 0.5);
    if (marked) colour = dyed_by_field(colour, uv);

    float streak = smoothstep(0.9, 1.0, sin(0.42 * (cell.x - cell.y)) * sin(0.13 * (cell.x - cell.y)));
    colour = mix(colour, vec3(0.17, 0.28, 0.37) + 0.035 * streak, here.z);
    colour = mix(colour, vec3(0.35, 0.29, 0.17) * (1.0 + 0.3 * grain), here.y);
    float ripple = smoothstep(0.8, 1.0, sin(0.8 * cell.y + 1.1 * sin(0.4 * cell.x)));
    vec3 water = mix(vec3(0.07, 0.26, 0.42), vec3(0.03, 0.11, 0.30), here.w) + 0.045 * ripple;
    colour = mix(colour, water, smoothstep(0.0, 0.2, here.w));

    float lip = 0.0;
    if (cup.z > 0.0) {
        float beyond = (distance(cell, cup.xy) - cup.z) * zoom, share = distance(cell, cup.xy) / cup.z;
        // A mown collar, then a bowl that darkens towards the pin.
        colour = mix(colour, vec3(0.12, 0.40, 0.28), 0.75 * clamp(4.0 * zoom - beyond, 0.0, 1.0));
        vec3 bowl = mix(vec3(0.0, 0.015, 0.02), vec3(0.07, 0.30, 0.24), smoothstep(0.25, 1.1, share));
        colour = mix(colour, bowl, clamp(0.5 - beyond, 0.0, 1.0));
        lip = 0.85 * clamp(0.5 + max(0.4 * zoom, 1.0) - abs(beyond), 0.0, 1.0);
        colour = mix(colour, vec3(0.86, 1.0, 0.93), lip);
    }

    if (marked) {
        colour = with_field(colour, uv, zoom);
        colour = with_selective(colour, uv, zoom, lip);
    }

    float shadow = texture(maps, uv + vec2(-1.2, 1.8) / size).x;
    colour *= 0.5 + 0.5 * smoothstep(-1.5, 4.0, shadow);

    vec2 across = vec2(0.7, 0.0) / size, up = vec2(0.0, 0.7) / size;
    vec2 outwards = vec2(
        texture(maps, uv + across).x - texture(maps, uv - across).x,
        texture(maps, uv + up).x - texture(maps, uv - up).x);
    float bevel = smoothstep(-1.5, 0.0, here.x) * dot(outwards, vec2(-0.45, 0.55));
    // A wall is a rim. Deep inside a thick one lies dark ground that is out of play.
    vec3 rim = vec3(0.36, 0.42, 0.55) * (1.0 + 0.55 * bevel);
    vec3 beyond = vec3(0.075, 0.10, 0.17) * (0.65 + 0.35 * smoothstep(3.5, 8.0, -here.x));
    vec3 wall = mix(beyond, rim, clamp(0.5 + (here.x + 3.5) * zoom, 0.0, 1.0));
    float cover = clamp(0.5 - here.x * zoom, 0.0, 1.0);
    result = vec4(mix(colour, wall, cover), max(cover, lip));
}

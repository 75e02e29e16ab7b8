#version 430
// onto −= i · span · H source.
#include "linked.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer potential;
layout(binding = 4, rgba32f) readonly uniform imageBuffer drag;
layout(binding = 5, rgba32f) readonly uniform imageBuffer onto;
layout(binding = 5, std430) writeonly buffer Onto { vec4 new_onto[]; };
// What drag reads: the source, plus the mean of `onto` before and after.
layout(binding = 6, std430) writeonly buffer Both { vec4 both[]; };
uniform float span;
uniform bool last;

void main() {
    if (off_grid()) return;
    ivec2 cell = own_cell();
    int place = place_of(cell), up = size.x + 2;
    vec4 f = imageLoad(source, place), link = imageLoad(links, place), v = imageLoad(potential, place);
    vec4 rising = imageLoad(links, place - up).xyxy, falling = conjugate(link.xyxy);
    vec4 sides = times(rising, imageLoad(source, place - up)) + times(falling, imageLoad(source, place + up));
    vec4 corners = vec4(0.0);
    for (int near = place - 1; near <= place + 1; near += 2) {
        sides += imageLoad(source, near);
        corners += times(rising + imageLoad(links, near - up).xyxy, imageLoad(source, near - up));
        corners += times(falling + conjugate(imageLoad(links, near).xyxy), imageLoad(source, near + up));
    }
    float slowing = imageLoad(drag, block_of(cell))[(cell.x & 1) + 2 * (cell.y & 1)];
    vec4 h = (v + slowing + 1.5) * f - 0.25 * sides - 0.0625 * corners;
    for (int hop = int(link.z); hop < int(link.z + link.w); hop++) h += brought(hop, place);
    vec4 change = v.x < WALL ? span * vec4(h.y, -h.x, h.w, -h.z) : vec4(0.0);
    vec4 before = imageLoad(onto, place);
    new_onto[place] = before + change;
    if (last) both[place] = f + before + 0.5 * change;
}

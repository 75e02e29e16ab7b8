// A wave with links has a vec4 for each cell: spin 0's real and imaginary part, then spin 1's.
// Cells lie row after row, inside a border of wall.
#include "blocks.glsl"

layout(binding = 0, rgba32f) readonly uniform imageBuffer source;
// exp(i·phase) of the link up, then the cell's first hop and its number of hops.
layout(binding = 1, rgba32f) readonly uniform imageBuffer links;
// What gates add to H. A hop is three vectors: the step to its source, and a matrix's rows.
layout(binding = 2, rgba32f) readonly uniform imageBuffer hops;

ivec2 own_cell() {
    return ivec2(gl_GlobalInvocationID.xy);
}

bool off_grid() {
    return any(greaterThanEqual(own_cell(), size));
}

int place_of(ivec2 cell) {
    return (cell.y + 1) * (size.x + 2) + cell.x + 1;
}

vec4 times(vec4 a, vec4 b) {
    return a.xxzz * b + a.yyww * vec4(-b.y, b.x, -b.w, b.z);
}

vec4 conjugate(vec4 a) {
    return a * vec4(1.0, -1.0, 1.0, -1.0);
}

// ⟨a|b⟩ of two spinors.
vec2 inner(vec4 a, vec4 b) {
    vec4 parts = times(conjugate(a), b);
    return parts.xy + parts.zw;
}

int step_of(int hop) {
    return int(imageLoad(hops, 3 * hop).x);
}

vec4 brought(int hop, int place) {
    vec4 f = imageLoad(source, place + step_of(hop));
    vec4 first = times(imageLoad(hops, 3 * hop + 1), f), second = times(imageLoad(hops, 3 * hop + 2), f);
    return vec4(first.xy + first.zw, second.xy + second.zw);
}

#version 430
// The phase differences through the links, times the drag, as blocks for the pyramid.
#include "linked.glsl"

layout(binding = 3, rgba32f) readonly uniform imageBuffer rates;
layout(binding = 4, std430) writeonly buffer Across { float across[]; };
layout(binding = 5, std430) writeonly buffer Up { float upward[]; };
uniform float faintest_product;

float angle_of(vec2 z) {
    // Scaled, since a driver's atan may square tiny numbers.
    float large = max(abs(z.x), abs(z.y));
    return large > faintest_product ? atan(z.y / large, z.x / large) : 0.0;
}

void main() {
    if (off_grid()) return;
    ivec2 cell = own_cell();
    int place = place_of(cell), up = size.x + 2;
    vec4 here = imageLoad(source, place), link = imageLoad(links, place);
    vec4 right = imageLoad(source, place + 1);
    vec4 above = times(conjugate(link.xyxy), imageLoad(source, place + up));
    // A hop from a side is −¼ of what its gate changes.
    for (int hop = int(link.z); hop < int(link.z + link.w); hop++) {
        if (step_of(hop) == 1) right -= 4.0 * brought(hop, place);
        if (step_of(hop) == up) above -= 4.0 * brought(hop, place);
    }
    int block = block_of(cell), corner = (cell.x & 1) + 2 * (cell.y & 1);
    float rate = imageLoad(rates, block)[corner];
    across[4 * block + corner] = rate * angle_of(inner(here, right));
    upward[4 * block + corner] = rate * angle_of(inner(here, above));
}

#version 430
// The last two levels down, to the drag potential.
#include "pyramid.glsl"

layout(binding = 3, std430) writeonly buffer Drag { vec4 new_drag[]; };
uniform float limit;

void main() {
    ivec2 point = ivec2(gl_GlobalInvocationID.xy);
    ivec3 halved = level_above(grid_level());
    mat3 between = refine(halved, point, square(level_above(halved), point));
    for (int n = 0; n < 4; n++) {
        int i = n & 1, j = n >> 1;
        ivec2 at = 2 * point + ivec2(i, j);
        mat2 kept = mat2(between[j][i], between[j][i + 1], between[j + 1][i], between[j + 1][i + 1]);
        mat3 rows = refine(grid_level(), at, kept);
        vec4 block = clamp(vec4(rows[0].xy, rows[1].xy), -limit, limit);
        if (all(lessThan(2 * at, size))) new_drag[block_of(2 * at)] = block;
    }
}

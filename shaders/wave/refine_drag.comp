#version 430
// The last level down, which is the drag potential.
#include "pyramid.glsl"

layout(binding = 3, std430) writeonly buffer Drag { vec4 new_drag[]; };
uniform float limit;

void main() {
    ivec2 point = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(2 * point, size))) return;
    new_drag[block_of(2 * point)] = clamp(refine(grid_level(), point), -limit, limit);
}

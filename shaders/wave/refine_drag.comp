#version 430
// The last level down, which is the drag potential.
#include "pyramid.glsl"

layout(binding = 3, rgba32f) writeonly restrict uniform image2D drag;
uniform float limit;

void main() {
    ivec2 texel = own_texel();
    if (on_grid(texel)) imageStore(drag, texel, clamp(refine(grid_level(), texel - 1), -limit, limit));
}

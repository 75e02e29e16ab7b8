#version 430
// One level down the pyramid.
#include "pyramid.glsl"

uniform ivec3 fine;

void main() {
    refine_level(fine, ivec2(gl_GlobalInvocationID.xy));
}

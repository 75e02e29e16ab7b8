#version 430
// The small levels, up and down again in one workgroup: a dispatch each would cost more.
#include "pyramid.glsl"

uniform ivec3 levels[MAX_LEVELS];
uniform int count;

void set_corner(ivec3 top, int corner) {
    vec2 start = imageLoad(edges, index_of(top, ivec2(0, 0))).xy;
    float right = imageLoad(edges, index_of(top, ivec2(1, 0))).y;
    float upper = imageLoad(edges, index_of(top, ivec2(0, 1))).x;
    float lobe = 0.25 * (start.x - upper + right - start.y);
    ivec2 point = ivec2(corner & 1, corner >> 1);
    vec2 slope = vec2(point.y == 0 ? start.x - lobe : upper + lobe, 0.5 * (start.y + right));
    new_values[index_of(top, point)].x = dot(vec2(point) - 0.5, slope);
}

void main() {
    int lane = int(gl_LocalInvocationIndex);
    for (int k = 1; k < count; k++) {
        ivec2 span = levels[k].yz;
        for (int i = lane; i < span.x * span.y; i += LANES) {
            coarsen_level(levels[k - 1], ivec2(i % span.x, i / span.x));
        }
        memoryBarrier();
        barrier();
    }
    if (lane < 4) set_corner(levels[count - 1], lane);
    for (int k = count - 1; k > 0; k--) {
        memoryBarrier();
        barrier();
        ivec2 span = levels[k].yz;
        for (int i = lane; i < span.x * span.y; i += LANES) {
            refine_level(levels[k - 1], ivec2(i % span.x, i / span.x));
        }
    }
}

#include "blocks.glsl"

layout(binding = 0, rgba32f) readonly uniform imageBuffer source;
layout(binding = 1, rgba32f) readonly uniform imageBuffer potential;
layout(binding = 2, rgba32f) readonly uniform imageBuffer drag;

uniform float dt;

// H applied to the source at one block, whose own value is f.
vec4 hamiltonian(int block, vec4 f) {
    #define NEAR(x, y) imageLoad(source, block + (x) + (y) * pitch())
    vec4 left = NEAR(-1, 0), right = NEAR(1, 0);
    // The 4 × 4 cells about the block, from the bottom row up.
    vec4 row0 = vec4(NEAR(-1, -1).w, NEAR(0, -1).zw, NEAR(1, -1).z);
    vec4 row1 = vec4(left.y, f.xy, right.x);
    vec4 row2 = vec4(left.w, f.zw, right.z);
    vec4 row3 = vec4(NEAR(-1, 1).y, NEAR(0, 1).xy, NEAR(1, 1).x);
    vec4 low = row0 + row2, high = row1 + row3;
    vec4 sides = vec4(low.yz + row1.xy + row1.zw, high.yz + row2.xy + row2.zw);
    vec4 corners = vec4(low.xy + low.zw, high.xy + high.zw);
    vec4 v = imageLoad(potential, block);
    vec4 value = (v + imageLoad(drag, block)) * f + (1.5 * f - 0.25 * sides - 0.125 * corners);
    return mix(vec4(0.0), value, lessThan(v, vec4(WALL)));
}

// The line-integral pyramid. A level is (where it starts in the arrays, width, height).
//
// Going up, two edges become their sum, which is an edge of the next level, and their
// difference, a "detail", which is all that the way down needs for the point between them.
#include "blocks.glsl"

// Coherent, since the summit reads what it has just written.
layout(binding = 0, rgba32f) coherent readonly uniform imageBuffer edges;
layout(binding = 0, std430) coherent writeonly buffer Edges { vec4 new_edges[]; };
layout(binding = 1, rgba32f) coherent readonly uniform imageBuffer details;
layout(binding = 1, std430) coherent writeonly buffer Details { vec4 new_details[]; };
layout(binding = 2, rgba32f) coherent readonly uniform imageBuffer values;
layout(binding = 2, std430) coherent writeonly buffer Values { vec4 new_values[]; };

ivec3 level_above(ivec3 level) {
    return ivec3(level.x + level.y * level.z, level.yz / 2 + 1);
}

// The level that the grid itself would be, so that the one above starts the arrays.
ivec3 grid_level() {
    return ivec3(-size.x * size.y, size);
}

int index_of(ivec3 level, ivec2 point) {
    point = clamp(point, ivec2(0), level.yz - 1);
    return level.x + point.y * level.y + point.x;
}

// Every second point is kept, and always the last.
ivec2 point_below(ivec3 fine, ivec2 point) {
    return min(2 * point, fine.yz - 1);
}

// Makes a point of the level above `fine`. gx and gy hold the rows of edges that leave the
// 4 × 4 points from one before its own; those off the grid may hold anything finite.
void coarsen(ivec3 fine, ivec2 point, mat4 gx, mat4 gy) {
    ivec2 at = point_below(fine, point);
    ivec3 x = at.x + ivec3(-1, 0, 1), y = at.y + ivec3(-1, 0, 1);
    vec3 wide = vec3(greaterThanEqual(x, ivec3(0))) * vec3(lessThan(x, ivec3(fine.y - 1)));
    vec3 tall = vec3(greaterThanEqual(y, ivec3(0))) * vec3(lessThan(y, ivec3(fine.z - 1)));
    mat3 lobes;
    for (int j = 0; j < 3; j++) {
        lobes[j] = 0.25 * tall[j] * wide * (gx[j].xyz - gx[j + 1].xyz + gy[j].yzw - gy[j].xyz);
    }
    vec2 along = wide.yz * gx[1].yz - lobes[1].yz + lobes[0].yz;
    vec2 first = tall.y * gy[1].yz + lobes[1].yz - lobes[1].xy;
    vec2 second = tall.z * gy[2].yz + lobes[2].yz - lobes[2].xy;
    int index = index_of(level_above(fine), point);
    new_edges[index].xy = vec2(along.x + along.y, first.x + second.x);
    new_details[index].xyz = vec3(along.x - along.y, first - second);
}

void coarsen_level(ivec3 fine, ivec2 point) {
    mat4 gx, gy;
    for (int j = 0; j < 4; j++) {
        for (int i = 0; i < 4; i++) {
            ivec2 near = point_below(fine, point) + ivec2(i, j) - 1;
            vec2 edge = imageLoad(edges, index_of(fine, near)).xy;
            gx[j][i] = edge.x;
            gy[j][i] = edge.y;
        }
    }
    coarsen(fine, point, gx, gy);
}

// The values of the 2 × 2 points that start at `point`.
mat2 square(ivec3 level, ivec2 point) {
    #define VALUE(x, y) imageLoad(values, index_of(level, point + ivec2(x, y))).r
    return mat2(VALUE(0, 0), VALUE(1, 0), VALUE(0, 1), VALUE(1, 1));
}

// From a square of the level above `fine`, the rows of 3 × 3 values that start at twice `point`.
mat3 refine(ivec3 fine, ivec2 point, mat2 kept) {
    #define DETAIL(x, y) imageLoad(details, index_of(level_above(fine), point + ivec2(x, y)))
    bvec2 last = equal(2 * point + 2, fine.yz);
    vec3 own = DETAIL(0, 0).xyz;
    vec2 left = vec2(kept[0].x, kept[1].x), right = vec2(kept[0].y, kept[1].y);
    vec2 middle = last.x ? right : 0.5 * (left + right + vec2(own.x, DETAIL(0, 1).x));
    vec3 low = vec3(left.x, middle.x, right.x), high = vec3(left.y, middle.y, right.y);
    return mat3(low, last.y ? high : 0.5 * (low + high + vec3(own.yz, DETAIL(1, 0).y)), high);
}

void refine_level(ivec3 fine, ivec2 point) {
    mat3 rows = refine(fine, point, square(level_above(fine), point));
    for (int i = 0; i < 4; i++) {
        ivec2 at = 2 * point + ivec2(i & 1, i >> 1);
        if (all(lessThan(at, fine.yz))) new_values[index_of(fine, at)].x = rows[i >> 1][i & 1];
    }
}

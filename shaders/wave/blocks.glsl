// A texel is a 2 × 2 block of cells: x, y below and z, w above. Texel (0, 0) is border.
layout(local_size_x = 16, local_size_y = 4) in;

uniform ivec2 size;  // of the grid, in cells

const float PI = 3.14159265;
const float WALL = 1e9;
const float NO_PHASE = 1e3;
const int MAX_LEVELS = 16;

ivec2 own_texel() {
    return ivec2(gl_GlobalInvocationID.xy) + 1;
}

bool on_grid(ivec2 texel) {
    return all(lessThan(2 * (texel - 1), size));
}

// A block is 2 × 2 cells: x, y below and z, w above. Blocks lie row after row, inside a border
// of wall. A grid is read as an imageBuffer, and written as a buffer of the same binding.
layout(local_size_x = 16, local_size_y = 4) in;

uniform ivec2 size;  // of the grid, in cells

const float PI = 3.14159265;
const float WALL = 1e9;
const float NO_PHASE = 1e3;
const int MAX_LEVELS = 16;
const int RUN = 4;
const int LANES = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y);

int pitch() {
    return ((size.x + 1) >> 1) + 2;
}

int block_of(ivec2 cell) {
    return ((cell.y >> 1) + 1) * pitch() + (cell.x >> 1) + 1;
}

ivec2 first_cell(int block) {
    return 2 * ivec2(block % pitch() - 1, block / pitch() - 1);
}

// It may be in the border, which is deep enough that a pass needs no test for that.
int own_block() {
    return pitch() + 1 + int(gl_WorkGroupID.x) * LANES + int(gl_LocalInvocationIndex);
}

// The first of RUN blocks in a row. A step takes that many at once, as they share what they read.
int own_run() {
    return pitch() + 1 + RUN * (int(gl_WorkGroupID.x) * LANES + int(gl_LocalInvocationIndex));
}

// The 4 × 4 cells from one before `at`, by rows. Where `at` is odd it is the grid's last
// column or row, so only the first two count.
#define GATHER(image, at, rows) { \
    int block = block_of(at); \
    for (int j = 0; j < 3; j++) { \
        vec4 a = imageLoad(image, block + (j - 1) * pitch() - 1); \
        vec4 b = imageLoad(image, block + (j - 1) * pitch()); \
        vec4 c = imageLoad(image, block + (j - 1) * pitch() + 1); \
        if (j > 0) rows[max(2 * j - 1, 0)] = vec4(a.y, b.xy, c.x); \
        if (j < 2) rows[min(2 * j, 3)] = vec4(a.w, b.zw, c.z); \
    } \
    if ((at.y & 1) == 1) rows = mat4(rows[1], rows[2], rows[3], rows[3]); \
    if ((at.x & 1) == 1) for (int j = 0; j < 4; j++) rows[j] = rows[j].yzww; \
}

const vec3 LIGHT = vec3(-0.45, 0.55, 0.70), HALFWAY = vec3(-0.244, 0.298, 0.923);
const vec3 LINE = vec3(0.13, 0.22, 0.21);

// In a pass at the grid's resolution, the cell so far from this one.
vec4 nearby(sampler2D grid, int x, int y) {
    ivec2 cell = ivec2(gl_FragCoord.xy) + ivec2(x, y);
    return texelFetch(grid, clamp(cell, ivec2(0), textureSize(grid, 0) - 1), 0);
}

// How much of a pixel a contour covers, where a cell is `zoom` pixels wide.
float contours(vec2 contour, float zoom, float drift) {
    float steepness = contour.y / zoom;
    float line = 1.15 - abs(fract(contour.x + drift) - 0.5) / (steepness + 1e-6);
    // They vanish on the flat, and where they would crowd into a blur.
    return clamp(line, 0.0, 1.0) * min(contour.y * 12.0, 1.0) * clamp(2.0 - 9.0 * steepness, 0.0, 1.0);
}

float gloss(vec2 slope, float opacity) {
    float facing = max(dot(vec3(-slope, 1.0), HALFWAY), 0.0);
    float shine = facing * facing / (1.0 + dot(slope, slope));
    shine *= shine; shine *= shine; shine *= shine; shine *= shine; shine *= shine;
    return 0.62 * max(shine - 0.01, 0.0) * opacity * opacity;
}

// The light that gloss and contours add.
vec3 sheen(vec4 form, float opacity, float zoom, float drift) {
    return gloss(form.xy, opacity) + LINE * contours(form.zw, zoom, drift);
}

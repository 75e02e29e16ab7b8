const vec3 LIGHT = vec3(-0.45, 0.55, 0.70), HALFWAY = vec3(-0.244, 0.298, 0.923);

// In a pass at the grid's resolution, the cell so far from this one.
vec4 nearby(sampler2D grid, int x, int y) {
    ivec2 cell = ivec2(gl_FragCoord.xy) + ivec2(x, y);
    return texelFetch(grid, clamp(cell, ivec2(0), textureSize(grid, 0) - 1), 0);
}

// The light that contours and gloss add, where a cell is `zoom` pixels wide.
vec3 sheen(vec4 form, float opacity, float zoom, float drift) {
    float steepness = form.w / zoom;
    float line = 1.0 - abs(fract(form.z + drift) - 0.5) / (0.9 * steepness + 1e-6);
    // Contours vanish on the flat, and where they would crowd into a blur.
    float shown = min(form.w * 12.0, 1.0) * clamp(1.5 - 4.0 * steepness, 0.0, 1.0);

    float facing = max(dot(vec3(-form.xy, 1.0), HALFWAY), 0.0);
    float gloss = facing * facing / (1.0 + dot(form.xy, form.xy));
    gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss;
    return vec3(0.10, 0.22, 0.20) * max(line, 0.0) * shown
        + 0.62 * max(gloss - 0.01, 0.0) * opacity * opacity;
}

// The colours of the spins 0, 1, +, -, +i and -i.
uniform vec3 ink_0, ink_1, ink_plus, ink_minus, ink_plus_i, ink_minus_i;

// Of one cell's spinor. A blend of two cells' would depend on the gauge.
vec3 bloch(vec4 z) {
    vec3 along = vec3(
        2.0 * dot(z.xy, z.zw), 2.0 * (z.x * z.w - z.y * z.z), dot(z.xy, z.xy) - dot(z.zw, z.zw));
    return along / max(dot(z, z), 1e-24);
}

vec3 spin_ink(vec3 b) {
    return b.x * b.x * (b.x > 0.0 ? ink_plus : ink_minus)
        + b.y * b.y * (b.y > 0.0 ? ink_plus_i : ink_minus_i)
        + b.z * b.z * (b.z > 0.0 ? ink_0 : ink_1);
}

float from_segment(vec2 point, vec2 start, vec2 end) {
    vec2 way = end - start, offset = point - start;
    return length(offset - way * clamp(dot(offset, way) / max(dot(way, way), 1e-9), 0.0, 1.0));
}

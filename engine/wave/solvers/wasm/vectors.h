// Four floats at a time. The physical constants come from Python, through build.py.
//
// A grid's rows are `stride` apart, a multiple of 8, and end in at least one cell of wall. Two
// rows of wall lie above and below. So every loop runs over whole vectors, and tests for no edge.
#pragma once
#include <wasm_simd128.h>

#define EXPORT __attribute__((visibility("default")))
#define INLINE static inline __attribute__((always_inline))

typedef float Vector __attribute__((vector_size(16), aligned(4), may_alias));
enum { LANES = 4 };

// The four floats that start at an element, to read or to assign.
#define V(element) (*(Vector *)&(element))

INLINE Vector all(float value) { return (Vector){value, value, value, value}; }
INLINE float sum(Vector v) { return (v[0] + v[1]) + (v[2] + v[3]); }

INLINE Vector absolute(Vector v) { return (Vector)wasm_f32x4_abs((v128_t)v); }
INLINE Vector nearest(Vector v) { return (Vector)wasm_f32x4_nearest((v128_t)v); }
INLINE Vector lesser(Vector a, Vector b) { return (Vector)wasm_f32x4_pmin((v128_t)a, (v128_t)b); }
INLINE Vector greater(Vector a, Vector b) { return (Vector)wasm_f32x4_pmax((v128_t)a, (v128_t)b); }

// v, with its sign turned wherever `sign` is negative.
INLINE Vector signed_by(Vector v, Vector sign) {
    return (Vector)((v128_t)v ^ ((v128_t)sign & (v128_t)all(-0.0f)));
}

// 0 wherever v is smaller than `least`. NaN stays: a wave that has gone wrong must look wrong.
INLINE Vector flushed(Vector v, Vector least) {
    return (Vector)((v128_t)v & ~(absolute(v) < least));
}

// Of twelve floats in a row, the left plus the right neighbour of each of the middle four.
INLINE Vector beside(Vector before, Vector here, Vector after) {
    return __builtin_shufflevector(before, here, 3, 4, 5, 6) +
           __builtin_shufflevector(here, after, 1, 2, 3, 4);
}

// Of eight floats in a row, every other one.
INLINE Vector evens(Vector a, Vector b) { return __builtin_shufflevector(a, b, 0, 2, 4, 6); }
INLINE Vector odds(Vector a, Vector b) { return __builtin_shufflevector(a, b, 1, 3, 5, 7); }

// Eight floats, taken from each vector in turn.
INLINE void interleave(float *out, Vector even, Vector odd) {
    V(out[0]) = __builtin_shufflevector(even, odd, 0, 4, 1, 5);
    V(out[LANES]) = __builtin_shufflevector(even, odd, 2, 6, 3, 7);
}

// atan2(y, x) in whole cycles, within 2e-6 radians.
INLINE Vector cycles(Vector x, Vector y) {
    Vector t = (absolute(x) - absolute(y)) / (absolute(x) + absolute(y)), s = t * t;
    Vector high = -0.018427286f + s * (0.008263894f + s * -0.001818753f);
    Vector low = 0.159151070f + s * (-0.052932577f + s * 0.030763652f);
    Vector from_y_axis = 0.125f + t * (low + s * s * s * high);
    return signed_by(0.25f - signed_by(from_y_axis, x), y);
}

// The phase of re + i·im in cycles, or `dark` wherever neither part is above `faintest`.
INLINE Vector phase_or(Vector re, Vector im, float faintest, Vector dark) {
    v128_t lit = greater(absolute(re), absolute(im)) > faintest;
    return (Vector)wasm_v128_bitselect((v128_t)cycles(re, im), (v128_t)dark, lit);
}

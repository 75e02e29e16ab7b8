// Visscher's steps, for a wave with no spin and no magnetic field.
#include "pyramid.h"

// solver.py lays it out.
typedef struct {
    int width, height, stride, dragged, absorbing;
    float *real, *imag;
    // The least amplitude that a cell holds, which is infinite in a wall. WebAssembly cannot treat
    // denormals as zero, and a wave's tails would be full of them, at about 100 cycles each.
    float *least;
    float *potential, *kept, *rates, *target;
    float *own;  // What H has for a cell itself, beyond the 1-2-1 stencil.
    float *rows; // Scratch.
    Level *pyramid;
} Wave;

// So large that its difference from any phase is whole cycles, which is no gradient.
#define NO_PHASE 0x1p30f

_Static_assert(STEPS_PER_TURN == 2, "A turn is written out as four passes");

INLINE Vector column(const float *f, int stride) {
    return (V(f[-stride]) + V(f[stride])) + SIDE / CORNER * V(f[0]);
}

// out = onto + dt · H f along a row. The stencil is 1-2-1 down times 1-2-1 across, so each vector
// needs only one new column.
INLINE void push(Wave w, int y, float *out, const float *onto, const float *f, float dt) {
    int stride = w.stride, start = y * stride;
    const float *own = w.own + start, *least = w.least + start;
    onto += start, f += start;
    Vector before = all(0), here = column(f, stride);
    for (int x = 0; x < w.width; x += LANES) {
        Vector after = column(f + x + LANES, stride);
        Vector around = (from_fourth(before, here) + from_second(here, after)) + SIDE / CORNER * here;
        Vector h = V(own[x]) * V(f[x]) + CORNER * around;
        V(out[x]) = flushed(V(onto[x]) + dt * h, V(least[x]));
        before = here, here = after;
    }
}

static void step(const Wave *w, int y, float *onto, const float *f, float dt) {
    if (0 <= y && y < w->height) push(*w, y, onto + y * w->stride, onto, f, dt);
}

// A row of the imaginary part, brought back to the time of the real part.
static const float *imag_now(const Wave *w, int y) {
    push(*w, y, w->rows, w->imag, w->real, DT / 2);
    return w->rows;
}

static void absorb(Wave w, int y) {
    for (int i = y * w.stride; i < (y + 1) * w.stride; i += LANES) {
        V(w.real[i]) *= V(w.kept[i]);
        V(w.imag[i]) *= V(w.kept[i]);
    }
}

INLINE Vector wrapped(Vector difference) { return difference - nearest(difference); }

// The last pass over a row, and the phase gradient along it and up to it, times the drag.
static void step_and_find_gradient(const Wave *wave, int y) {
    Wave w = *wave;
    int stride = w.stride, start = y * stride;
    float *ahead = w.rows, *phase = ahead + (1 + y % 2) * stride, *below = ahead + (2 - y % 2) * stride;
    float *real = w.real + start, *imag = w.imag + start, *rates = w.rates + start;
    push(w, y, ahead, w.imag, w.real, -DT);
    for (int x = 0; x <= w.width; x += LANES) {
        Vector re = V(real[x]), im = 0.5f * (V(imag[x]) + V(ahead[x]));
        v128_t lit = greater(absolute(re), absolute(im)) > FAINTEST;
        V(phase[x]) = (Vector)wasm_v128_bitselect((v128_t)cycles(re, im), (v128_t)all(NO_PHASE), lit);
        V(imag[x]) = V(ahead[x]);
    }
    float *gx = w.pyramid->gx + start, *gy = w.pyramid->gy + start - stride;
    for (int x = 0; x < w.width; x += LANES) {
        V(gx[x]) = V(rates[x]) * wrapped(V(phase[x + 1]) - V(phase[x]));
        V(gy[x]) = V(rates[x - stride]) * wrapped(V(phase[x]) - V(below[x]));
    }
}

// Call this after any change to the potential or the drag potential.
EXPORT void plain_add_potentials(const Wave *wave) {
    Wave w = *wave;
    const float *drag = w.pyramid->values;
    for (int i = 0; i < w.height * w.stride; i += LANES) {
        Vector bounded = lesser(greater(V(drag[i]), all(-MAX_DRAG_POTENTIAL)), all(MAX_DRAG_POTENTIAL));
        V(w.own[i]) = (V(w.potential[i]) + bounded) + (CENTRE - SIDE * SIDE / CORNER);
    }
}

EXPORT void plain_advance(const Wave *w, int turns) {
    for (; turns > 0; turns--) {
        // Each pass trails the one before by the row that its stencil needs, and so stays in the cache.
        for (int y = -1; y < w->height + 3; y++) {
            if (w->absorbing && y + 1 < w->height) absorb(*w, y + 1);
            step(w, y, w->real, w->imag, DT);
            step(w, y - 1, w->imag, w->real, -DT);
            step(w, y - 2, w->real, w->imag, DT);
            if (w->dragged && y >= 3) step_and_find_gradient(w, y - 3);
            else step(w, y - 3, w->imag, w->real, -DT);
        }
        if (w->dragged) {
            integrate(w->pyramid);
            plain_add_potentials(w);
        }
    }
}

// `psi` is complex, with no padding.
EXPORT void plain_load(const Wave *wave, const float *psi) {
    Wave w = *wave;
    for (int y = 0; y < w.height; y++, psi += 2 * w.width) {
        float *real = w.real + y * w.stride, *imag = w.imag + y * w.stride, *least = w.least + y * w.stride;
        int x = 0;
        for (; x + LANES <= w.width; x += LANES) {
            V(real[x]) = flushed(evens(V(psi[2 * x]), V(psi[2 * x + LANES])), V(least[x]));
            V(imag[x]) = flushed(odds(V(psi[2 * x]), V(psi[2 * x + LANES])), V(least[x]));
        }
        for (; x < w.stride; x++) {
            real[x] = x < w.width ? flushed(all(psi[2 * x]), all(least[x]))[0] : 0;
            imag[x] = x < w.width ? flushed(all(psi[2 * x + 1]), all(least[x]))[0] : 0;
        }
    }
    for (int y = 0; y < w.height; y++) step(wave, y, w.imag, w.real, -DT / 2);
}

EXPORT void plain_read(const Wave *w, float *psi) {
    for (int y = 0, width = w->width; y < w->height; y++, psi += 2 * width) {
        const float *real = w->real + y * w->stride, *imag = imag_now(w, y);
        int x = 0;
        for (; x + LANES <= width; x += LANES) interleave(psi + 2 * x, V(real[x]), V(imag[x]));
        for (; x < width; x++) psi[2 * x] = real[x], psi[2 * x + 1] = imag[x];
    }
}

// The norm, the weight and both parts of the overlap.
EXPORT void plain_sums(const Wave *w, double *sums) {
    const Vector least = all(1e-18f); // Below this, a square would be denormal.
    sums[0] = sums[1] = sums[2] = sums[3] = 0;
    for (int y = 0, width = w->width; y < w->height; y++) {
        int start = y * w->stride;
        const float *real = w->real + start, *ahead = w->imag + start, *target = w->target + start;
        const float *imag = imag_now(w, y);
        // Single precision along a row, for speed, and double between rows.
        Vector weight = all(0), excess = all(0), along = all(0), across = all(0);
        for (int x = 0; x < width; x += LANES) {
            Vector re = flushed(V(real[x]), least), im = flushed(V(imag[x]), least);
            Vector half = flushed(V(imag[x]) - V(ahead[x]), least);
            weight += re * re + im * im, excess += half * half;
            along += V(target[x]) * re, across += V(target[x]) * im;
        }
        sums[0] += sum(weight - excess), sums[1] += sum(weight);
        sums[2] += sum(along), sums[3] += sum(across);
    }
}

// Visscher's steps, for a wave with no spin and no magnetic field.
#include "ground.h"

// `WasmSolver` in solver.py lays it out.
typedef struct {
    const Ground *ground;
    Field psi; // The imaginary part is half a step ahead.
    float *target;
    float *rows; // Three rows of scratch.
} Plain;

// So large that its difference from any phase is whole cycles, which is no gradient.
#define NO_PHASE all(0x1p30f)

INLINE Vector column(const float *f, int stride) {
    return (V(f[-stride]) + V(f[stride])) + MIDDLE * V(f[0]);
}

// The row `out` = row y of onto + dt · H f. Each vector needs only one new column of the stencil.
static void push(const Ground *g, int y, float *out, const float *onto, const float *f, float dt) {
    int stride = g->stride, start = y * stride;
    const float *own = g->own[0] + start, *least = g->least + start;
    onto += start, f += start;
    Vector before = all(0), here = column(f, stride);
    for (int x = 0, width = g->width; x < width; x += LANES) {
        Vector after = column(f + x + LANES, stride);
        Vector h = V(own[x]) * V(f[x]) + CORNER * (beside(before, here, after) + MIDDLE * here);
        V(out[x]) = flushed(V(onto[x]) + dt * h, V(least[x]));
        before = here, here = after;
    }
}

static void step(const Ground *g, int y, float *onto, const float *f, float dt) {
    if (0 <= y && y < g->height) push(g, y, onto + y * g->stride, onto, f, dt);
}

// A row of the imaginary part, brought back to the time of the real part.
static const float *imag_now(const Plain *wave, int y) {
    push(wave->ground, y, wave->rows, wave->psi.im, wave->psi.re, DT / 2);
    return wave->rows;
}

INLINE Vector wrapped(Vector difference) { return difference - nearest(difference); }

// The last pass over a row, and the phase gradient along it and up to it, times the drag.
static void step_and_find_gradient(const Plain *wave, int y) {
    const Ground *g = wave->ground;
    int width = g->width, stride = g->stride, start = y * stride;
    float *real = wave->psi.re + start, *imag = wave->psi.im + start, *ahead = wave->rows;
    float *phase = ahead + (1 + y % 2) * stride, *below = ahead + (2 - y % 2) * stride;
    push(g, y, ahead, wave->psi.im, wave->psi.re, -DT);
    for (int x = 0; x <= width; x += LANES) {
        Vector re = V(real[x]), im = 0.5f * (V(imag[x]) + V(ahead[x]));
        V(phase[x]) = phase_or(re, im, FAINTEST, NO_PHASE);
        V(imag[x]) = V(ahead[x]);
    }
    const float *rates = g->rates + start;
    float *gx = g->pyramid->gx + start, *gy = g->pyramid->gy + start - stride;
    for (int x = 0; x < width; x += LANES) {
        V(gx[x]) = V(rates[x]) * wrapped(V(phase[x + 1]) - V(phase[x]));
        V(gy[x]) = V(rates[x - stride]) * wrapped(V(phase[x]) - V(below[x]));
    }
}

EXPORT void plain_advance(const Plain *wave, int turns) {
    const Ground *g = wave->ground;
    float *re = wave->psi.re, *im = wave->psi.im;
    for (; turns > 0; turns--) {
        // Each pass trails the one before by the row that its stencil needs, so all stay in cache.
        for (int y = -1; y < g->height + 3; y++) {
            if (g->absorbing && y + 1 < g->height) absorb_row(g, 0, wave->psi, y + 1);
            step(g, y, re, im, DT);
            step(g, y - 1, im, re, -DT);
            step(g, y - 2, re, im, DT);
            if (g->dragged && y >= 3) step_and_find_gradient(wave, y - 3);
            else step(g, y - 3, im, re, -DT);
        }
        if (g->dragged) integrate(g->pyramid), add_potentials(g);
    }
}

EXPORT void plain_load(const Plain *wave, const float *psi) {
    const Ground *g = wave->ground;
    split(g, wave->psi, psi);
    for (int y = 0; y < g->height; y++) step(g, y, wave->psi.im, wave->psi.re, -DT / 2);
    for (int i = 0; i < 3 * g->stride; i++) wave->rows[i] = 0;
}

EXPORT void plain_read(const Plain *wave, float *psi) {
    const Ground *g = wave->ground;
    for (int y = 0; y < g->height; y++, psi += 2 * g->width)
        join_row(g->width, wave->psi.re + y * g->stride, imag_now(wave, y), psi);
}

// Add the norm, the weight and both parts of the overlap to `sums`.
EXPORT void plain_sums(const Plain *wave, double *sums) {
    const Ground *g = wave->ground;
    for (int y = 0, start = 0; y < g->height; y++, start += g->stride) {
        const float *real = wave->psi.re + start, *ahead = wave->psi.im + start;
        const float *imag = imag_now(wave, y), *target = wave->target + start;
        // Single precision along a row, for speed, and double between rows.
        Vector weight = all(0), excess = all(0), along = all(0), across = all(0);
        for (int x = 0, width = g->width; x < width; x += LANES) {
            Vector re = flushed(V(real[x]), LEAST_TO_SQUARE);
            Vector im = flushed(V(imag[x]), LEAST_TO_SQUARE);
            Vector half = flushed(V(imag[x]) - V(ahead[x]), LEAST_TO_SQUARE);
            weight += re * re + im * im, excess += half * half;
            along += V(target[x]) * re, across += V(target[x]) * im;
        }
        sums[0] += sum(weight - excess), sums[1] += sum(weight);
        sums[2] += sum(along), sums[3] += sum(across);
    }
}

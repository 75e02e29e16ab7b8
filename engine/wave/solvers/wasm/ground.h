// What the wave meets, and what both forms of it do with that.
#pragma once
#include "pyramid.h"

// `Ground` in ground.py lays it out.
typedef struct {
    int width, height, stride, spins, dragged, absorbing;
    // The least amplitude that a cell holds, which is infinite in a wall. WebAssembly cannot treat
    // denormals as zero, and a wave's tails would be full of them, at up to 100 cycles each.
    float *least;
    float *rates; // The drag, for phases in cycles.
    Level *pyramid;
    // By spin. `own` is what H has for a cell itself, beyond the 1-2-1 stencil.
    float *potential[2], *kept[2], *own[2];
} Ground;

// One spin of a complex field.
typedef struct {
    float *re, *im;
} Field;

// The stencil is CORNER times (1, MIDDLE, 1) down times (1, MIDDLE, 1) across.
#define MIDDLE (SIDE / CORNER)

// Below this, an amplitude's square would be denormal.
#define LEAST_TO_SQUARE all(1e-18f)

_Static_assert(STEPS_PER_TURN == 2, "A turn is written out as four passes");

// Call it after any change to the potential or the drag potential.
EXPORT void add_potentials(const Ground *ground);

// From a complex array with no padding, and back again a row at a time.
void split(const Ground *ground, Field field, const float *psi);
void join_row(int width, const float *re, const float *im, float *psi);

void absorb_row(const Ground *ground, int spin, Field field, int y);

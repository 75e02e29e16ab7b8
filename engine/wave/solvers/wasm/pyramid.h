#pragma once
#include "vectors.h"

// One level of the pyramid. `_level` in ground.py lays it out.
typedef struct {
    int width, height, stride;
    float *gx, *gy; // The field on the edges, and 0 beyond them.
    float *dx, *dy; // For each pair of edges that the next level joins, the first less the second.
    float *lobes;   // Three rows of scratch.
    float *values;
} Level;

// Integrate the first level's field into its values. The levels run on up to 2 × 2.
void integrate(const Level *level);

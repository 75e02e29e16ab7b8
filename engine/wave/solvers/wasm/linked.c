// The steps of a wave with links: two complex fields half a step apart, each of one or two spins.
// The vector loops know only the magnetic phases. The few cells beside a gate are mended after.
#include "ground.h"

// A matrix that carries a spin from one cell to another.
typedef struct {
    int to, source;
    float weights[2][2][2]; // As [spin at `to`, spin at `source`, real or imaginary].
} Hop;

// `LinkedWasmSolver` in solver.py lays it out.
typedef struct {
    const Ground *ground;
    Field now[2], ahead[2];
    Field blend[2]; // What drag reads: `now`, plus the mean of `ahead` before and after it.
    int magnetic, gate_count;
    Field rotors;         // On the link from each cell up.
    const Hop *gates;     // The whole U of each link that has a gate.
    const Hop *hops;      // What the gates add to H, in the order of `to`.
    const int *first_hop; // For each row, and one more.
} Linked;

// Four complex numbers.
typedef struct {
    Vector re, im;
} Four;

// Products of two amplitudes are scaled by this, so that none is denormal.
#define BOOST 0x1p70f

INLINE Four at(Field f, int i) { return (Four){V(f.re[i]), V(f.im[i])}; }
INLINE Four plus(Four a, Four b) { return (Four){a.re + b.re, a.im + b.im}; }
INLINE Four scaled(float by, Four a) { return (Four){by * a.re, by * a.im}; }

INLINE Four times(Four a, Four b) {
    return (Four){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

INLINE Four conjugate_times(Four a, Four b) {
    return (Four){a.re * b.re + a.im * b.im, a.re * b.im - a.im * b.re};
}

// One spin of what a hop brings, in every lane.
INLINE Four carried(const Hop *hop, int spin, const Field *f, int spins) {
    Four total = {0};
    for (int other = 0; other < spins; other++) {
        Four weight = {all(hop->weights[spin][other][0]), all(hop->weights[spin][other][1])};
        Four value = {all(f[other].re[hop->source]), all(f[other].im[hop->source])};
        total = plus(total, times(weight, value));
    }
    return total;
}

// What a loop along a row knows of the links up.
typedef struct {
    int stride, magnetic;
    Field rotors;
} Uprights;

// The values below and above the cells at i, carried to them and added.
INLINE Four vertical(Uprights up, int i, Four below, Four above) {
    if (!up.magnetic) return plus(below, above);
    Four from_below = times(at(up.rotors, i - up.stride), below);
    return plus(from_below, conjugate_times(at(up.rotors, i), above));
}

INLINE Four column(Uprights up, Field f, int i, float middle) {
    Four ends = vertical(up, i, at(f, i - up.stride), at(f, i + up.stride));
    return plus(ends, scaled(middle, at(f, i)));
}

INLINE Four sides(Field f, int i) { return plus(at(f, i - 1), at(f, i + 1)); }

// onto −= i · dt · H f along a row of one spin, as if there were no gates.
//
// Let X and Y add up the neighbours along each axis. With no field, the stencil is (X + 2)(Y + 2).
// With one, a corner is the mean of XY and YX, which makes it half of (X + 4)(Y + 4) + YX − 8.
INLINE void push(const Linked *wave, int spin, int y, Field onto, Field f, float dt, int magnetic) {
    const Ground *g = wave->ground;
    const float *own = g->own[spin], *least = g->least;
    float middle = magnetic ? 2 * MIDDLE : MIDDLE, share = dt * (magnetic ? CORNER / 2 : CORNER);
    int stride = g->stride, i = y * stride;
    Uprights up = {stride, magnetic, wave->rotors};
    Four before = {0}, here = column(up, f, i, middle);
    for (int end = i + g->width; i < end; i += LANES) {
        Four after = column(up, f, i + LANES, middle);
        Four around = {beside(before.re, here.re, after.re), beside(before.im, here.im, after.im)};
        around = plus(around, scaled(middle, here));
        Vector itself = dt * V(own[i]);
        if (magnetic) {
            around = plus(around, vertical(up, i, sides(f, i - stride), sides(f, i + stride)));
            itself -= share * 2 * MIDDLE * MIDDLE;
        }
        Four h = {itself * V(f.re[i]) + share * around.re, itself * V(f.im[i]) + share * around.im};
        V(onto.re[i]) = flushed(V(onto.re[i]) + h.im, V(least[i]));
        V(onto.im[i]) = flushed(V(onto.im[i]) - h.re, V(least[i]));
        before = here, here = after;
    }
}

static void step(const Linked *wave, int y, const Field *onto, const Field *f, float dt) {
    if (y < 0 || y >= wave->ground->height) return;
    for (int spin = 0, spins = wave->ground->spins; spin < spins; spin++) {
        // Two copies of the loop are compiled, and the second never reads a rotor.
        if (wave->magnetic) push(wave, spin, y, onto[spin], f[spin], dt, 1);
        else push(wave, spin, y, onto[spin], f[spin], dt, 0);
        for (int n = wave->first_hop[y]; n < wave->first_hop[y + 1]; n++) {
            const Hop *hop = wave->hops + n;
            Four h = carried(hop, spin, f, spins);
            onto[spin].re[hop->to] += dt * h.im[0], onto[spin].im[hop->to] -= dt * h.re[0];
        }
    }
}

// out = a + b / 2 along a row of each spin.
static void add_half(const Ground *g, int y, const Field *out, const Field *a, const Field *b) {
    for (int spin = 0; spin < g->spins; spin++) {
        Field to = out[spin], whole = a[spin], half = b[spin];
        for (int i = y * g->stride, end = i + g->stride; i < end; i += LANES) {
            Four total = plus(at(whole, i), scaled(0.5f, at(half, i)));
            V(to.re[i]) = total.re, V(to.im[i]) = total.im;
        }
    }
}

INLINE Vector phase_of(Four boosted) {
    return phase_or(boosted.re, boosted.im, BOOST * FAINTEST_PRODUCT, all(0));
}

// The phase gradient through the links, times the drag.
static void find_gradient(const Linked *wave) {
    const Ground *g = wave->ground;
    int spins = g->spins, stride = g->stride;
    const float *rates = g->rates;
    float *gx = g->pyramid->gx, *gy = g->pyramid->gy;
    Field rotors = wave->rotors;
    for (int i = 0, end = g->height * stride; i < end; i += LANES) {
        Four across = {0}, up = {0};
        for (int spin = 0; spin < spins; spin++) {
            Field f = wave->blend[spin];
            Four here = scaled(BOOST, at(f, i));
            across = plus(across, conjugate_times(here, at(f, i + 1)));
            up = plus(up, conjugate_times(here, at(f, i + stride)));
        }
        V(gx[i]) = V(rates[i]) * phase_of(across);
        V(gy[i]) = V(rates[i]) * phase_of(conjugate_times(at(rotors, i), up));
    }
    for (const Hop *gate = wave->gates; gate < wave->gates + wave->gate_count; gate++) {
        Four product = {0};
        for (int spin = 0; spin < spins; spin++) {
            Four arrived = scaled(BOOST, carried(gate, spin, wave->blend, spins));
            product = plus(product, conjugate_times(arrived, at(wave->blend[spin], gate->to)));
        }
        float *edges = gate->to == gate->source + 1 ? gx : gy;
        edges[gate->source] = rates[gate->source] * phase_of(product)[0];
    }
}

EXPORT void linked_advance(const Linked *wave, int turns) {
    const Ground *g = wave->ground;
    for (; turns > 0; turns--) {
        // Each pass trails the one before by the row that its stencil needs, so all stay in cache.
        for (int y = -1; y < g->height + 3; y++) {
            for (int spin = 0; spin < g->spins && g->absorbing && y + 1 < g->height; spin++) {
                absorb_row(g, spin, wave->now[spin], y + 1);
                absorb_row(g, spin, wave->ahead[spin], y + 1);
            }
            step(wave, y, wave->now, wave->ahead, DT);
            step(wave, y - 1, wave->ahead, wave->now, DT);
            step(wave, y - 2, wave->now, wave->ahead, DT);
            int blending = g->dragged && y >= 3;
            if (blending) add_half(g, y - 3, wave->blend, wave->now, wave->ahead);
            step(wave, y - 3, wave->ahead, wave->now, DT);
            if (blending) add_half(g, y - 3, wave->blend, wave->blend, wave->ahead);
        }
        if (g->dragged) find_gradient(wave), integrate(g->pyramid), add_potentials(g);
    }
}

EXPORT void linked_load(const Linked *wave, const float *psi) {
    const Ground *g = wave->ground;
    for (int spin = 0; spin < g->spins; spin++, psi += 2 * g->height * g->width) {
        split(g, wave->now[spin], psi);
        split(g, wave->ahead[spin], psi);
    }
    for (int y = 0; y < g->height; y++) step(wave, y, wave->ahead, wave->now, DT / 2);
}

EXPORT void linked_read(const Linked *wave, float *psi) {
    const Ground *g = wave->ground;
    for (const Field *f = wave->now; f < wave->now + g->spins; f++)
        for (int y = 0; y < g->height; y++, psi += 2 * g->width)
            join_row(g->width, f->re + y * g->stride, f->im + y * g->stride, psi);
}

// Add the norm and the weight to `sums`.
EXPORT void linked_sums(const Linked *wave, double *sums) {
    const Ground *g = wave->ground;
    for (int spin = 0; spin < g->spins; spin++) {
        Field a = wave->now[spin], b = wave->ahead[spin];
        for (int y = 0; y < g->height; y++) {
            // Single precision along a row, for speed, and double between rows.
            Vector norm = all(0), weight = all(0);
            for (int i = y * g->stride, end = i + g->width; i < end; i += LANES) {
                Vector re = flushed(V(a.re[i]), LEAST_TO_SQUARE);
                Vector im = flushed(V(a.im[i]), LEAST_TO_SQUARE);
                norm += re * V(b.re[i]) + im * V(b.im[i]), weight += re * re + im * im;
            }
            sums[0] += sum(norm), sums[1] += sum(weight);
        }
    }
}

#include "ground.h"

void add_potentials(const Ground *ground) {
    const float *drag = ground->pyramid->values;
    const Vector limit = all(MAX_DRAG_POTENTIAL);
    for (int spin = 0; spin < ground->spins; spin++) {
        float *own = ground->own[spin], *potential = ground->potential[spin];
        for (int i = 0, end = ground->height * ground->stride; i < end; i += LANES) {
            Vector bounded = lesser(greater(V(drag[i]), -limit), limit);
            V(own[i]) = (V(potential[i]) + bounded) + (CENTRE - CORNER * MIDDLE * MIDDLE);
        }
    }
}

void split(const Ground *ground, Field field, const float *psi) {
    int width = ground->width, stride = ground->stride;
    for (int y = 0; y < ground->height; y++, psi += 2 * width) {
        float *re = field.re + y * stride, *im = field.im + y * stride;
        const float *least = ground->least + y * stride;
        int x = 0;
        for (; x + LANES <= width; x += LANES) {
            Vector a = V(psi[2 * x]), b = V(psi[2 * x + LANES]);
            V(re[x]) = flushed(evens(a, b), V(least[x]));
            V(im[x]) = flushed(odds(a, b), V(least[x]));
        }
        for (; x < width; x++) {
            Vector parts = flushed((Vector){psi[2 * x], psi[2 * x + 1]}, all(least[x]));
            re[x] = parts[0], im[x] = parts[1];
        }
        // The last wave may have left NaN in the padding.
        for (; x < stride; x++) re[x] = im[x] = 0;
    }
}

void join_row(int width, const float *re, const float *im, float *psi) {
    int x = 0;
    for (; x + LANES <= width; x += LANES) interleave(psi + 2 * x, V(re[x]), V(im[x]));
    for (; x < width; x++) psi[2 * x] = re[x], psi[2 * x + 1] = im[x];
}

void absorb_row(const Ground *ground, int spin, Field field, int y) {
    const float *kept = ground->kept[spin];
    for (int i = y * ground->stride, end = i + ground->width; i < end; i += LANES) {
        V(field.re[i]) *= V(kept[i]);
        V(field.im[i]) *= V(kept[i]);
    }
}

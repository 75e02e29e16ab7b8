#version 330
// The shape of the potential, at the grid's resolution.
uniform sampler2D potential;  // the rolling ground, and the barriers that it lies on
out vec4 relief;              // the contour number of each, and how much of a thin ridge

#include "lighting.glsl"

float crest(int x, int y) {
    return nearby(potential, 0, 0).y - max(nearby(potential, x, y).y, nearby(potential, -x, -y).y);
}

void main() {
    // Even steps for gentle ground, and wider ones up a tall barrier. The two are scaled apart,
    // so that a hill on a plateau looks as it does below.
    vec2 v = nearby(potential, 0, 0).xy / 0.04;
    float ridge = max(max(crest(2, 0), crest(0, 2)), max(crest(2, 2), crest(2, -2)));
    relief = vec4(10.0 * sign(v) * log(1.0 + abs(v)), smoothstep(0.01, 0.1, ridge), 0.0);
}

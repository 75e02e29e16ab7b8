#version 330
// The crests of the putt wave, running the way that the putt will push.
uniform vec2 size;
uniform vec4 club;  // centre, radius, strength
uniform vec2 aim;
uniform float time;
uniform vec3 tint;
in vec2 uv;
out vec4 result;

void main() {
    vec2 offset = uv * size - club.xy;
    float along = dot(offset, aim), across = dot(offset, vec2(-aim.y, aim.x));
    float phase = club.w * club.z * atan(along / sqrt(across * across + club.z * club.z));
    float crest = 0.5 + 0.5 * cos(phase - 7.0 * time);
    float reach = 1.0 / (1.0 + dot(offset, offset) / (club.z * club.z));
    result = vec4(tint, 0.34 * crest * crest * reach * min(club.w * 12.0, 1.0));
}

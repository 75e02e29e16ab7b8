// Adds up a workgroup's vectors, and files the sum under the group's number.
layout(binding = 5, std430) writeonly buffer Totals { vec4 totals[]; };

shared vec4 parts[LANES];

void add_up(vec4 total, int first) {
    parts[gl_LocalInvocationIndex] = total;
    memoryBarrierShared();
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        for (int other = 1; other < LANES; other++) total += parts[other];
        totals[first + int(gl_WorkGroupID.x)] = total;
    }
}

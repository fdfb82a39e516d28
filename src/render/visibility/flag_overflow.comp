// A thread for each queue: raises a flag if that has lost items.
#version 460

#include "render/visibility/queue_data.h"

layout(local_size_x = max_queues) in;
layout(push_constant, scalar) uniform Push {
    FlagOverflowParameters p;
};

void main() {
    const uint queue = gl_LocalInvocationIndex;
    if (queue < p.count && uint(p.headers.at[queue].totals) > p.headers.at[queue].overflows_above)
        atomicOr(p.flag.at[0], 1);
}

#version 460

#include "base/shared.h"

layout(local_size_x = 32) in;
layout(push_constant, scalar) uniform Push {
    Words source;
    MutableWords target;
};

void main() {
    target.at[gl_GlobalInvocationID.x] = source.at[gl_GlobalInvocationID.x] + 1;
}

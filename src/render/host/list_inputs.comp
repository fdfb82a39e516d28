// Writes the addresses of a custom pass's inputs, which do not fit in its push constants, to a table.
#version 460
#include "render/host/host_data.h"

layout(local_size_x = 1) in;
layout(push_constant, scalar) uniform Push {
    ListInputsParameters p;
};

void main() {
    p.target.at[0] = p.inputs;
}

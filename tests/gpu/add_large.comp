// Adds the last of more parameters than push constants hold.
#version 460

#include "base/shared.h"
#include "gpu/parameters.glsl"

struct AddLargeParameters {
    MutableWords target;
    uint terms[80];
};

layout(local_size_x = 1) in;
LARGE_PARAMETERS(AddLargeParameters);

void main() {
    p.target.at[0] = p.terms[0] + p.terms[79];
}

// The translucent fragments of a pixel. See LayerAccess.
#ifndef ORIEL_RENDER_LAYERS_GLSL
#define ORIEL_RENDER_LAYERS_GLSL

#extension GL_EXT_shader_atomic_int64 : require

#include "render/visibility/visibility_data.h"

SHARED_MUTABLE_POINTER(MutablePixels, uint64_t, 8)

MutablePixels layer_plane(LayerAccess layers, uint layer) {
    return MutablePixels(layers.planes + uint64_t(layer) * layers.plane_pixels * 8);
}

// The first fragments take a plane each. A later one passes through all the planes, leaving the nearer word in each
// and carrying the other on, so whatever falls out at the end has `exact_layers` nearer ones. That holds even if it
// overtakes one of the first: that one then finds its plane taken, and goes the same way.
void keep_layer(LayerAccess layers, uint index, uint64_t word) {
    const uint arrival = atomicAdd(layers.counts.at[index].count, 1);
    if (layers.expects_deep == 0) {
        if (arrival < exact_layers) layer_plane(layers, arrival).at[index] = word;
        return;
    }
    if (arrival < exact_layers) word = min(word, atomicMax(layer_plane(layers, arrival).at[index], word));
    for (uint layer = 0; layer < exact_layers && word != 0; ++layer) {
        word = min(word, atomicMax(layer_plane(layers, layer).at[index], word));
    }
    if (word != 0) atomicMax(layers.counts.at[index].depth, ~uint(word >> 32));
}

// Once the nearest layers are blended.
bool is_deep(LayerCount counted, float depth) {
    return counted.count >= deep_pixel && floatBitsToUint(depth) <= counted.depth;
}

#endif

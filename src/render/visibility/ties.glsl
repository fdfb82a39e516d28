// Settles which of two equally deep fragments a pixel shows.
#ifndef ORIEL_RENDER_TIES_GLSL
#define ORIEL_RENDER_TIES_GLSL

#extension GL_EXT_shader_atomic_int64 : require

#include "render/visibility/layers.glsl"
#include "render/visibility/triangle.glsl"

// Puts a word into a pixel that was last seen to hold `held`, unless something better or nearer is there by now.
void restore_if_better(SceneTables scene, VisibleClusters visible, MutablePixels pixels, uint index, uint64_t word,
                       uint64_t held) {
    while (held != word && held >> 32 == word >> 32 && wins_tie(scene, visible, uint(word), uint(held))) {
        const uint64_t found = atomicCompSwap(pixels.at[index], held, word);
        if (found == held) break;
        held = found;
    }
}

#endif

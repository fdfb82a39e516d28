#ifndef ORIEL_RENDER_LATTICE_GLSL
#define ORIEL_RENDER_LATTICE_GLSL

// One of `count` pixels on a Fibonacci lattice, which does not fall in step with tiles or bars as a grid would.
ivec2 lattice_pixel(ivec2 size, uint index, uint count) {
    const uint golden_turn = 2654435769u;
    return ivec2(vec2(float((index * golden_turn) >> 16) / 65536, (index + 0.5) / count) * size);
}

#endif

#ifndef ORIEL_RENDER_TERRAIN_RECORD_DATA_H
#define ORIEL_RENDER_TERRAIN_RECORD_DATA_H

#include "asset/terrain/terrain_data.h"

SHARED_BEGIN

/// What a chunk's MaterialRecord::more leads to. Its layers follow it. Images are heap indices, or no_texture.
struct TerrainRecord {
    vec3 origin;  // of the chunk, in the terrain
    uint layer_count;
    vec2 weights_scale;  // from X and Z in the terrain to the weights' coordinates, whose middle is its origin
    uvec4 weights;
    uint layer_sampler;
};
SHARED_SIZE(TerrainRecord, 44)
SHARED_POINTER(TerrainRecords, TerrainRecord, 4)

/// As TerrainLayer.
struct LayerRecord {
    LayerRule rule;
    vec3 color;
    float roughness;
    vec3 mean_color;
    float normal_scale;
    float tiles_per_metre;
    float variation;
    uint color_image;
    uint normal_image;
    uint roughness_image;
};
SHARED_SIZE(LayerRecord, 84)
SHARED_POINTER(LayerRecords, LayerRecord, 4)

const uint terrain_record_bytes = 44;

struct PaintParameters {
    Words materials;  // only declared: it stands for the textures that materials read
    Stroke stroke;
    ivec2 first;
    ivec2 last;
    uint source;
    uint target;
};

SHARED_END

#endif

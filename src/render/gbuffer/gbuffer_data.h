#ifndef ORIEL_RENDER_MATERIAL_DATA_H
#define ORIEL_RENDER_MATERIAL_DATA_H

#include "render/scene/decal_data.h"
#include "render/visibility/visibility_data.h"

SHARED_BEGIN

/// The pixels of one master material: a run of the pixel list. It begins with a VkDispatchIndirectCommand.
struct PixelBin {
    uvec3 groups;
    uint count;
    uint first;
    uint scattered;
    uvec2 padding;
};
SHARED_SIZE(PixelBin, 32)
SHARED_MUTABLE_POINTER(PixelBins, PixelBin, 16)

const uint shading_group_size = 64;

/// Classifying gives a subgroup a tile this wide, and each of its lanes this many pixels.
const uint classify_tile_width = 16;
const uint classify_pixels_per_lane = 8;

struct ClassifyParameters {
    Views views;
    VisibilityWords visibility;
    VisibleClusters visible;
    PixelBins bins;
    MutableWords pixel_list;  // atlas x and y, 16 bits each
};

struct PrefixSumParameters {
    PixelBins bins;
    uint bin_count;
    uint padding;
};

/// Heap indices of the GBuffer's images; see gbuffer.glsl.
struct GBufferImages {
    uint color;
    uint shape;
    uint emission;
};

/// What the GBuffer holds of a pixel with lobes, beside its images; see gbuffer.glsl.
struct PackedLobes {
    uvec2 dielectric;
    uint shares;
    uint clearcoat_normal;
    uint sheen;
    uint stretch;
    uint film;
    uint diffuse_transmission;
};
SHARED_SIZE(PackedLobes, 32)
SHARED_MUTABLE_POINTER(PixelLobes, PackedLobes, 16)

struct ShadeParameters {
    SceneTables scene;
    Views views;
    VisibilityWords visibility;
    VisibleClusters visible;
    PixelBins bin;
    Words pixel_list;
    MutableWords geometric_normals;  // null if nothing casts a shadow
    MutableWords visibility_layers;  // null unless a light has a mask
    PixelLobes lobes;
    GBufferImages gbuffer;
    uint row_pitch;
    DBufferImages decals;
};

SHARED_END

#endif

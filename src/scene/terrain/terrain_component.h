// A terrain as a scene file writes it.
#pragma once

#include "asset/generate/nature/nature.h"
#include "asset/terrain/relief.h"

namespace oriel::scene {

enum class ImageChannel { red, green, blue, alpha };

struct TerrainLayerEntry {
    std::string name;
    std::optional<GroundType> ground;
    std::string color_texture;
    std::string normal_texture;
    std::string roughness_texture;
    vec3 color{1};
    float roughness = 1;
    float normal_scale = 1;
    float tile_size = 3;
    float variation = 0.4f;
    std::optional<vec2> heights;
    float height_fade = 20;
    std::optional<vec2> slopes;
    float slope_fade = 6;
    float coverage = 1;
    float patch_size = 40;
    std::string mask;
    ImageChannel mask_channel = ImageChannel::red;

    bool operator==(const TerrainLayerEntry&) const = default;

    static Fields fields() {
        using Self = TerrainLayerEntry;
        return {
            field<&Self::name>("name",
                               "The layer's name, for painting and for scatter masks. Default: its index in the list"),
            field<&Self::ground>("ground", "Built-in textures, in place of the three texture files")
                .one_of({"grass", "dry_grass", "forest_floor", "dirt", "gravel", "sand", "rock", "snow"}),
            field<&Self::color_texture>("color_texture",
                                        "A colour image that tiles. Where its alpha is higher, the layer wins a blend")
                .file(),
            field<&Self::normal_texture>("normal_texture", "An image of normals in tangent space, with green up")
                .file(),
            field<&Self::roughness_texture>("roughness_texture", "An image whose green multiplies the roughness")
                .file(),
            field<&Self::color>("color", "Multiplies the layer's colour texture").range(0, 4).in("linear RGB"),
            field<&Self::roughness>("roughness", "How rough the layer is: 0 for a mirror, 1 for matte").range(0, 1),
            field<&Self::normal_scale>("normal_scale", "The strength of the normal texture").range(-100, 100),
            field<&Self::tile_size>("tile_size",
                                    "The width of ground that the layer's textures cover before they repeat")
                .range(1e-3, 1e6)
                .in("metres"),
            field<&Self::variation>("variation", "How much the layer's brightness changes over many tiles").range(0, 1),
            field<&Self::heights>("heights",
                                  "The range of heights in the terrain that the layer covers. Default: all heights")
                .in("metres"),
            field<&Self::height_fade>("height_fade", "The width of the fade at each end of `heights`")
                .range(1e-3, 1e7)
                .in("metres"),
            field<&Self::slopes>("slopes", "The range of slopes that the layer covers. Default: all slopes")
                .range(0, 90)
                .in("degrees"),
            field<&Self::slope_fade>("slope_fade", "The width of the fade at each end of `slopes`")
                .range(0.01, 90)
                .in("degrees"),
            field<&Self::coverage>("coverage",
                                   "The share of the ground within `heights` and `slopes` that the layer's patches "
                                   "cover. At 0, only paint shows the layer")
                .range(0, 1),
            field<&Self::patch_size>("patch_size", "The size of the layer's patches, and of the bays in its edges")
                .range(0.1, 1e7)
                .in("metres"),
            field<&Self::mask>(
                "mask",
                "An image stretched over the terrain, with its top row at the lowest Z, that gives the layer's "
                "weight in place of `heights`, `slopes` and `coverage`")
                .file(),
            field<&Self::mask_channel>("mask_channel", "The channel of `mask` that is read")
                .one_of({"red", "green", "blue", "alpha"})};
    }
};

struct TerrainMaskEntry {
    std::string name;
    float value = 0;
    std::string image;

    bool operator==(const TerrainMaskEntry&) const = default;

    static Fields fields() {
        using Self = TerrainMaskEntry;
        return {
            field<&Self::name>("name", "The mask's name, for painting and for scatters"),
            field<&Self::value>("value", "The mask's value where it is not painted").range(0, 1),
            field<&Self::image>("image", "An image stretched over the terrain, whose red takes the place of `value`")
                .file()};
    }
};

struct TerrainComponent {
    dvec2 size{1000};
    std::string heightmap;
    RawLayout raw;
    std::optional<double> no_data;
    std::optional<ReliefSettings> noise;
    uvec2 flat_resolution{257};
    std::optional<vec2> height_range;
    uint upsample = 1;
    std::vector<TerrainLayerEntry> layers;
    std::vector<TerrainMaskEntry> masks;
    uint paint_resolution = 1024;
    std::string edits;

    static Fields fields() {
        using Self = TerrainComponent;
        return {
            field<&Self::size>("size", "The terrain's extent along X and Z, centred on the entity")
                .range(1e-3, 1e6)
                .in("metres"),
            field<&Self::heightmap>(
                "heightmap", "A .png, .tif, .exr, .hgt, .raw, .r8, .r16 or .r32 file; its top row lies at the lowest Z")
                .file(),
            field<&Self::raw>("raw", "The layout of a raw heightmap"),
            field<&Self::no_data>("no_data", "The stored number that marks a void, if the file does not say so itself")
                .range(-3.5e38, 3.5e38),
            field<&Self::noise>("noise", "Mountains made from noise, in place of a heightmap"),
            field<&Self::flat_resolution>(
                "flat_resolution",
                "The samples along X and Z of a flat terrain, which has neither `heightmap` nor `noise`")
                .range(2, max_heightmap_side),
            field<&Self::height_range>(
                "height_range",
                "The heights of a heightmap's black and white, or of the lowest and highest point of noise or of "
                "samples in metres. Default: samples in metres stay as they are, and others reach a tenth of the size")
                .range(-max_terrain_height, max_terrain_height)
                .in("metres"),
            field<&Self::upsample>("upsample",
                                   "Cuts each square of the grid into this many along each side, on a smooth surface")
                .range(1, 32),
            field<&Self::layers>(
                "layers", "Up to 16 materials. The first lies everywhere, and each later one covers those before it"),
            field<&Self::masks>("masks", "Up to 16 maps to paint on, which scatters can read"),
            field<&Self::paint_resolution>("paint_resolution",
                                           "The number of texels of paint along the terrain's longer side")
                .range(2, 8192),
            field<&Self::edits>("edits", "The file of what has been sculpted and painted, which saving writes").file()};
    }
};

}  // namespace oriel::scene

// A terrain as a scene file writes it.
#pragma once

#include "asset/generate/nature/nature.h"
#include "asset/terrain/relief.h"

namespace oriel::scene {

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

    bool operator==(const TerrainLayerEntry&) const = default;

    static Fields fields() {
        using Self = TerrainLayerEntry;
        return {field<&Self::name>("name", "For painting and for scatter masks; if empty, its place in the list"),
                field<&Self::ground>("ground", "Built-in textures, in place of the three files")
                    .one_of({"grass", "dry_grass", "forest_floor", "dirt", "gravel", "sand", "rock", "snow"}),
                field<&Self::color_texture>("color_texture",
                                            "An image that tiles. Where its alpha is higher, it wins a blend")
                    .file(),
                field<&Self::normal_texture>("normal_texture", "In tangent space, with green up").file(),
                field<&Self::roughness_texture>("roughness_texture", "Green multiplies the roughness").file(),
                field<&Self::color>("color", "Multiplies the texture").range(0, 4).in("linear RGB"),
                field<&Self::roughness>("roughness", "0 for a mirror, 1 for matte").range(0, 1),
                field<&Self::normal_scale>("normal_scale", "The strength of the normal texture").range(-100, 100),
                field<&Self::tile_size>("tile_size", "The width of the textures").range(1e-3, 1e6).in("metres"),
                field<&Self::variation>("variation", "How much it changes over many tiles").range(0, 1),
                field<&Self::heights>("heights", "From and to which height in the terrain it lies; if absent, at all")
                    .in("metres"),
                field<&Self::height_fade>("height_fade", "The width of those edges").range(1e-3, 1e7).in("metres"),
                field<&Self::slopes>("slopes", "From and to which slope it lies; if absent, on all")
                    .range(0, 90)
                    .in("degrees"),
                field<&Self::slope_fade>("slope_fade", "The width of those edges").range(0.01, 90).in("degrees"),
                field<&Self::coverage>("coverage",
                                       "The share of all that which its patches cover; at 0, only paint shows it")
                    .range(0, 1),
                field<&Self::patch_size>("patch_size", "The size of its patches, and of the bays in its edges")
                    .range(0.1, 1e7)
                    .in("metres")};
    }
};

struct TerrainMaskEntry {
    std::string name;
    float value = 0;

    bool operator==(const TerrainMaskEntry&) const = default;

    static Fields fields() {
        using Self = TerrainMaskEntry;
        return {field<&Self::name>("name", "For painting and for scatter masks"),
                field<&Self::value>("value", "Where it is not painted").range(0, 1)};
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
            field<&Self::size>("size", "Along X and Z, around the entity").range(1e-3, 1e6).in("metres"),
            field<&Self::heightmap>(
                "heightmap", "A .png, .tif, .exr, .hgt, .raw, .r8, .r16 or .r32 file; its top row lies at the lowest Z")
                .file(),
            field<&Self::raw>("raw", "The layout of a raw heightmap"),
            field<&Self::no_data>("no_data", "The stored number that marks a void, if the file does not say so itself")
                .range(-3.5e38, 3.5e38),
            field<&Self::noise>("noise", "Mountains from noise, in place of a heightmap"),
            field<&Self::flat_resolution>("flat_resolution",
                                          "With neither, it is flat, with this many samples along X and Z")
                .range(2, max_heightmap_side),
            field<&Self::height_range>(
                "height_range",
                "The heights of black and white, or of the lowest and highest of noise or of samples in metres. "
                "If absent, those samples stay, and the rest reach a tenth of the size")
                .range(-max_terrain_height, max_terrain_height)
                .in("metres"),
            field<&Self::upsample>("upsample", "Cuts each square this often each way, along a smooth surface")
                .range(1, 32),
            field<&Self::layers>("layers",
                                 "Up to 16 materials. The first lies everywhere, and each covers those before it"),
            field<&Self::masks>("masks", "Up to 16 maps to paint on, which scatters can read"),
            field<&Self::paint_resolution>("paint_resolution", "Texels of paint along the longer side").range(2, 8192),
            field<&Self::edits>("edits", "The file of what has been sculpted and painted, which saving writes").file()};
    }
};

}  // namespace oriel::scene

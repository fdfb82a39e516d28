// The scene file as it is written. Its schema and docs/reference/scene-keys.md are generated from these field tables.
#pragma once

#include "base/field_io.h"
#include "proxy/settings/settings.h"
#include "scene/assets/gradient_sky.h"
#include "scene/components/component_entries.h"
#include "scene/components/geometry_components.h"
#include "scene/scatter/scatter_component.h"
#include "scene/terrain/terrain_component.h"

namespace oriel::scene {

constexpr uint scene_format = 2;

struct Entity {
    std::string name;
    dvec3 position{0};
    std::optional<dvec4> rotation;
    std::optional<dvec3> look_at;
    dvec3 scale{1};
    std::string model;
    std::optional<ShapeComponent> shape;
    std::optional<MaterialComponent> material;
    std::vector<NamedMaterial> materials;
    std::optional<CopiesComponent> copies;
    std::optional<AnimationComponent> animation;
    vec3 tint{1};
    vec3 emission{0};
    bool visible = true;
    bool casts_shadows = true;
    std::vector<Entity> children;
    uint class_id = 0;
    std::string variant;
    vec4 data{0};
    std::optional<TerrainComponent> terrain;
    std::optional<ScatterComponent> scatter;
    std::optional<NatureSettings> nature;
    ComponentEntries components;
    UserValues user;

    static Fields fields();
};

struct EnvironmentEntry {
    std::string file;
    float intensity = 1;
    float rotation = 0;
    std::optional<GradientSky> gradient;

    static Fields fields() {
        using Self = EnvironmentEntry;
        return {
            field<&Self::file>("file", "An equirectangular .hdr or .exr image. Default: the built-in studio").file(),
            field<&Self::intensity>("intensity", "Multiplies the environment's light").range(0, 1e9),
            field<&Self::rotation>("rotation", "Turns the environment about +Y").range(-360, 360).in("degrees"),
            field<&Self::gradient>("gradient", "A plain sky, in place of a file")};
    }
};

struct SceneFile {
    std::string schema;
    std::optional<uint> format;
    RenderSettings settings;
    EnvironmentEntry environment;
    std::vector<Entity> entities;

    static Fields fields() {
        using Self = SceneFile;
        return {field<&Self::schema>("$schema", "For text editors: where the output of `oriel schema` is kept"),
                field<&Self::format>("format", "The version of the file format. Default: 1").range(1, scene_format),
                field<&Self::settings>("settings", "How to draw the scene"),
                field<&Self::environment>("environment", "The light from all around, and the background"),
                field<&Self::entities>("entities", "The entities of the scene that have no parent")};
    }
};

/// Returns the document's "format", or else `usual`. Throws if the format is that of a later Oriel.
uint format_of(const JsonObject& document, uint usual);

/// Checks each value on its own; `build_world` checks how they fit together. Errors begin with `source`.
SceneFile parse_scene_file(std::string_view json, std::string_view source);

}  // namespace oriel::scene

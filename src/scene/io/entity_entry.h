// An entity and the environment, as a scene file writes them.
#pragma once

#include "base/field_io.h"
#include "scene/animation/tracks.h"
#include "scene/assets/gradient_sky.h"
#include "scene/components/component_entries.h"
#include "scene/components/geometry_components.h"
#include "scene/nest/nest_entries.h"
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
    std::optional<MaterialOverride> override;
    std::vector<NodeEntry> nodes;
    std::vector<JointEntry> joints;
    std::vector<TrackEntry> tracks;
    std::string attach_to;
    std::string metadata;
    uint visibility_layers = 1;
    std::string scene;
    std::vector<ChangeEntry> changes;
    std::optional<StreamEntry> stream;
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
            field<&Self::rotation>("rotation", "Turns the environment about the up axis")
                .range(-360, 360)
                .in("degrees"),
            field<&Self::gradient>("gradient", "A plain sky, in place of a file")};
    }
};

}  // namespace oriel::scene

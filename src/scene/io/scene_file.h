// The scene file as it is written. docs/reference/scene-keys.md is generated from this file and components.h.
#pragma once

#include "base/field_io.h"
#include "proxy/components/effects.h"
#include "proxy/settings/settings.h"
#include "scene/assets/gradient_sky.h"
#include "scene/components/components.h"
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
    std::optional<LightComponent> light;
    std::optional<CameraComponent> camera;
    std::vector<Entity> children;
    uint class_id = 0;
    std::string variant;
    vec4 data{0};
    std::optional<ProbeComponent> probe;
    std::optional<DecalComponent> decal;
    std::optional<TerrainComponent> terrain;
    std::optional<ScatterComponent> scatter;
    std::optional<NatureSettings> nature;
    Effects effects;
    UserValues user;

    static Fields fields() {
        using Self = Entity;
        Fields all = {
            field<&Self::name>("name", "Names a camera for `--camera`, and objects in the list of ids"),
            field<&Self::position>("position", "The origin, in the parent's space").in("metres"),
            field<&Self::rotation>("rotation", "A unit quaternion; if absent, no turn").in("x, y, z, w"),
            field<&Self::look_at>("look_at", "In place of a rotation: the point in the parent's space that -Z faces")
                .in("metres"),
            field<&Self::scale>("scale", "Applied before the rotation; a negative factor mirrors"),
            field<&Self::model>("model", "A .gltf, .glb or baked .oriel file").file(),
            field<&Self::shape>("shape", "A built-in shape, centred on the origin, in place of a model"),
            field<&Self::nature>("nature", "A plant or a rock made by code, in place of a model"),
            field<&Self::material>("material", "The shape's material, or one that replaces all of the model's"),
            field<&Self::materials>("materials", "Replacements for single materials of the model"),
            field<&Self::variant>("variant", "The name or the index of one of the model's sets of materials"),
            field<&Self::copies>("copies", "Repeats the model or shape, in the entity's space"),
            field<&Self::animation>("animation",
                                    "The model's clips to play; if absent, its default ones once a time is given"),
            field<&Self::tint>("tint", "Multiplies the base colour of its materials").range(0, 1).in("linear RGB"),
            field<&Self::emission>("emission", "Is added to the light that they give off")
                .range(0, 1e9)
                .in("linear RGB, nits"),
            field<&Self::data>("data", "Four numbers that its material graphs can read"),
            field<&Self::visible>(
                "visible", "False hides its geometry, lights, probe, decal and effects, and those of its children"),
            field<&Self::casts_shadows>("casts_shadows", "Whether its geometry counts as a caster of shadows"),
            field<&Self::class_id>("class_id",
                                   "What the classes picture shows for it, and for descendants that have none"),
            field<&Self::light>("light", "A punctual light"),
            field<&Self::probe>("probe",
                                "A reflection probe: a box lit by a picture of its surroundings, in place of the sky"),
            field<&Self::decal>("decal", "A box that projects a material down -Z onto opaque surfaces"),
            field<&Self::terrain>("terrain", "Ground around its position, in place of a model"),
            field<&Self::scatter>("scatter",
                                  "Plants or rocks placed by rules around its position, in place of a model"),
            field<&Self::camera>("camera", "A camera; the first one in the file is the default"),
            field<&Self::children>("children", "Entities placed in this one's space")};
        const Fields effects = inner_fields<&Self::effects>();
        all.insert(all.end() - 1, effects.begin(), effects.end());
        return all;
    }
};

struct EnvironmentEntry {
    std::string file;
    float intensity = 1;
    float rotation = 0;
    std::optional<GradientSky> gradient;

    static Fields fields() {
        using Self = EnvironmentEntry;
        return {field<&Self::file>("file", "An equirectangular .hdr or .exr; if empty, the built-in studio").file(),
                field<&Self::intensity>("intensity", "Multiplies its light").range(0, 1e9),
                field<&Self::rotation>("rotation", "Turns it about +Y").range(-360, 360).in("degrees"),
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
                field<&Self::format>("format", "The version of the file format; if absent, 1").range(1, scene_format),
                field<&Self::settings>("settings", "How to draw the scene"),
                field<&Self::environment>("environment", "Light from all around, and the background"),
                field<&Self::entities>("entities", "What is in the scene")};
    }
};

/// The document's "format", or else `usual`. Throws if it is of a later Oriel.
uint format_of(const JsonObject& document, uint usual);

/// Checks each value on its own; `build_world` checks how they fit together. Errors begin with `source`.
SceneFile parse_scene_file(std::string_view json, std::string_view source);

}  // namespace oriel::scene

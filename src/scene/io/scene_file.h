// The scene file as it is written. Its schema and docs/reference/scene-keys.md are generated from these field tables.
#pragma once

#include "proxy/settings/settings.h"
#include "scene/io/entity_entry.h"

namespace oriel::scene {

struct SceneFile {
    enum class Up { y, z };

    std::string schema;
    std::optional<uint> format;
    std::optional<Up> up;
    RenderSettings settings;
    EnvironmentEntry environment;
    std::vector<Entity> entities;

    static Fields fields() {
        using Self = SceneFile;
        return {field<&Self::schema>("$schema", "For text editors: where the output of `oriel schema` is kept"),
                field<&Self::format>("format", "The version of the file format. Default: 1").range(1, scene_format),
                field<&Self::up>("up", "The axis that points up. Default: y").one_of({"y", "z"}),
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

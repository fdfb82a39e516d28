#pragma once

#include <filesystem>

#include "asset/load_options.h"
#include "scene/io/entity_entry.h"
#include "scene/nest/nest.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// Stores in an empty world its up axis, and the options that say which files may be read.
void adopt_options(World& world, const LoadOptions& options);

/// Combines a call's options with those that a world has adopted. A call may narrow the confined folder, and allow more
/// folders.
LoadOptions options_within(const World& world, LoadOptions options);

std::shared_ptr<ModelAsset> load_model_asset(const std::filesystem::path& path, const LoadOptions& options);

/// Sets a world's environment, and keeps its image if that is unchanged. If this throws, nothing has changed.
void load_environment(World& world, const EnvironmentEntry& entry, const std::filesystem::path& folder);

/// Fills an empty world from a scene file (.json), or with a model as its one entity.
void load_world(World& world, const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads the entities of a scene file for nesting. `scope` ends with that file.
Prefab load_prefab(const std::filesystem::path& path, const LoadOptions& options, const NestScope& scope);

/// Fills an empty world from the text of a scene file, whose paths are relative to `folder`. Errors begin with
/// `source`. Text that names no format has `usual_format`.
void build_world(World& world, std::string_view json, std::string_view source, const std::filesystem::path& folder,
                 LoadOptions options = {}, uint usual_format = scene_format, const NestScope& scope = {});

}  // namespace oriel::scene

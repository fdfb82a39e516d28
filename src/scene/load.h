#pragma once

#include <filesystem>

#include "asset/load_options.h"
#include "scene/scene_file.h"
#include "scene/world.h"

namespace oriel::scene {

/// The most lights in a scene file.
constexpr std::uint64_t max_lights = 262'144;

std::shared_ptr<ModelAsset> load_model_asset(const std::filesystem::path& path, const LoadOptions& options);

/// An image that the world already has is kept. If it throws, nothing has changed.
void load_environment(World& world, const EnvironmentEntry& entry, const std::filesystem::path& folder);

/// Fills an empty world from a scene file (.json), or with a model as its one entity.
void load_world(World& world, const std::filesystem::path& path, const LoadOptions& options = {});

/// Fills an empty world with what a scene file refers to, relative to `folder`. Errors begin with `source`.
void build_world(World& world, const SceneFile& file, std::string_view source, const std::filesystem::path& folder,
                 const LoadOptions& options = {});

}  // namespace oriel::scene

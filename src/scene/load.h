#pragma once

#include <filesystem>

#include "asset/load_options.h"
#include "scene/scene_file.h"
#include "scene/world.h"

namespace oriel::scene {

/// Loads a scene file (.json), or a model as a scene of one entity.
World load_world(const std::filesystem::path& path, const LoadOptions& options = {});

/// Loads what a scene file refers to, relative to `folder`. Errors begin with `source`.
World build_world(const SceneFile& file, std::string_view source, const std::filesystem::path& folder,
                  const LoadOptions& options = {});

}  // namespace oriel::scene

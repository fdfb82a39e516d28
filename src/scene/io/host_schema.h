// How a host's settings, components and modifiers reach other programs: in the JSON Schema that a scene file names as
// its "$schema", where they are marked with "x-host".
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "scene/io/saved_files.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// The schema of scene files, with all the keys that have been declared.
std::string scene_schema();

/// Imports the declarations of the schema that a file in `folder` names. Returns the schema's path, or an empty one if
/// that is no readable file or declares nothing.
std::filesystem::path declare_hosts_keys(const std::string& reference, const std::filesystem::path& folder,
                                         const std::filesystem::path& confine_to);

/// Returns the "$schema" of a world's file, whose text is made of `parts`. If that uses a host's keys, and the world
/// names no schema that declares them as they are now, one is added to `files`.
std::string schema_to_save(const World& world, std::span<const std::string> parts, SavedFiles& files);

}  // namespace oriel::scene

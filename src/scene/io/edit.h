// Changing a living world through the text of a scene file.
#pragma once

#include <functional>

#include "asset/load_options.h"
#include "scene/assets/graph_asset.h"
#include "scene/components/component_entries.h"
#include "scene/io/entity_entry.h"
#include "scene/world/world.h"

namespace oriel::scene {

// The functions that write or update JSON need a settled world. Paths are written absolute, and read relative to
// `folder`. An update that throws changes nothing.

std::string write_entity(const World& world, uint entity);
void update_entity(World& world, uint entity, std::string_view json, const std::filesystem::path& folder,
                   LoadOptions options);

/// Returns all of an entity's keys, as `write_entity` writes them.
Entity describe_keys(const World& world, uint entity);
/// Lets `change` edit those keys, and updates the entity with the result.
void edit_keys(World& world, uint entity, const std::function<void(Entity&)>& change);

/// The entry of one of an entity's components; there is none if the entity lacks the component.
ComponentEntries describe_component(const World& world, uint entity, const ComponentType& type);
/// Lets `change` edit, add or remove that entry, and loads the result. Neither function needs a settled world.
void edit_component(World& world, uint entity, const ComponentType& type,
                    const std::function<void(ComponentEntries&)>& change);

/// These write and update a world's settings and environment.
std::string write_surroundings(const World& world);
void update_surroundings(World& world, std::string_view json, const std::filesystem::path& folder,
                         const LoadOptions& options);

/// The materials that replace those of an entity's model, or of its scatter's models.
std::vector<const MaterialAsset*> replacements_of(const World& world, uint entity);

/// The replacing materials of all entities: those of mesh renderers in the order of their table, then those of
/// scatters.
std::vector<const MaterialAsset*> all_replacements(const World& world);

}  // namespace oriel::scene

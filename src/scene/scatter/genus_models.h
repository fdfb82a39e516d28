// Loading and saving what a scatter's genera show.
#pragma once

#include "scene/scatter/scatter.h"

namespace oriel::scene {

/// The levels of detail of a genus: its `lods`, or else its own model as the only level.
std::vector<LodComponent> levels_of(const GenusComponent& genus);

/// Loads Scatter::mesh_renderers for genera whose paths are absolute.
std::vector<std::vector<MeshRenderer>> load_genus_models(std::span<const GenusComponent> genera,
                                                         const std::string& place, const ScatterSources& sources,
                                                         const Scatter* before);

/// Makes a genus name its files as the saved scene must.
void refer_to_genus_models(GenusComponent& genus, std::span<const MeshRenderer> mesh_renderers, SavedFiles& files);

}  // namespace oriel::scene

#pragma once

#include "asset/load_options.h"
#include "scene/io/load_materials.h"
#include "scene/scatter/steps.h"
#include "scene/world/landform.h"

namespace oriel::scene {

/// Where the files that a scatter names come from.
struct ScatterSources {
    std::filesystem::path folder;
    LoadOptions options;
    // A scene file's loaders, which share what they load. If they are null, the scatter uses its own.
    MaterialLoader::ModelLoader model_at;
    MaterialLoader* materials = nullptr;
};

/// A scatter's rules, with the assets that they name.
class Scatter : public Landform {
public:
    /// Errors begin with `place`. What `before` has loaded is not loaded again.
    Scatter(ScatterComponent component, const std::string& place, const ScatterSources& sources,
            const Scatter* before = nullptr);

    Box bounds() const override;
    uint id_count() const override { return rules.own_ids ? id_grid.x * id_grid.y * steps.levels : 1; }
    std::unique_ptr<Streamer> make_streamer(WorldId world, Channel& channel) const override;
    void describe(Entity& entry, SavedFiles& files) const override;

    /// The longest draw distance.
    double distance() const;

    /// The most candidates that lie within the longest draw distance of one eye.
    double candidates_in_sight() const;

    /// The areas in which this scatter's instances may differ from those of another in the same place, or nothing if
    /// they may differ everywhere. The scatters' own sizes are not compared, unless an image is stretched over them.
    std::optional<std::vector<Area>> differences(const Scatter& other) const;

    const ScatterComponent rules;  // with absolute paths
    const double spacing;          // of the grid
    const Steps steps;
    /// With `own_ids`, the candidates' numbers repeat along X and Z after so many lines of the grid. The scatter covers
    /// no more than that, and a candidate keeps its number when the scatter moves.
    const uvec2 id_grid;
    const std::vector<std::vector<MeshRenderer>> mesh_renderers;  // by genus, then by level of detail
};

/// The candidates in sight of one eye if no modifier moved them. Throws, beginning with `place`, past the limit.
double least_candidates_in_sight(const ScatterComponent& rules, const std::string& place);

/// Returns an entity's scatter, or null if it has none.
std::shared_ptr<const Scatter> scatter_of(const World& world, uint entity);

/// Adds a warning for each name of meshes, water or paint that finds nothing. It may settle the world.
void warn_of_unknown_names(World& world);

}  // namespace oriel::scene

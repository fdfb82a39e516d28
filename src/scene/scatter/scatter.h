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
    // Those of a scene file, which shares what they load. If null, the scatter has its own.
    MaterialLoader::ModelLoader model_at;
    MaterialLoader* materials = nullptr;
};

/// Rules, with the assets that they name.
class Scatter : public Landform {
public:
    /// Errors begin with `place`. What `before` has loaded is not loaded again.
    Scatter(ScatterComponent component, const std::string& place, const ScatterSources& sources,
            const Scatter* before = nullptr);

    Box bounds() const override;
    std::unique_ptr<Streamer> make_streamer(WorldId world, Channel& channel) const override;
    void describe(Entity& entry, SavedFiles& files) const override;

    /// The longest draw distance.
    double distance() const;

    /// Within that distance of one eye, at most.
    double candidates_in_sight() const;

    /// Where its instances may differ from those of another in the same place; nothing if that is everywhere. Their
    /// areas are not compared, unless an image is stretched over them.
    std::optional<std::vector<Area>> differences(const Scatter& other) const;

    const ScatterComponent rules;  // with absolute paths
    const double spacing;          // of the grid
    const Steps steps;
    const std::vector<std::vector<MeshRenderer>> mesh_renderers;  // by genus, then by level of detail
};

/// The candidates in sight of one eye if no modifier moved them. Throws, beginning with `place`, past the limit.
double least_candidates_in_sight(const ScatterComponent& rules, const std::string& place);

/// Null if the entity has none.
std::shared_ptr<const Scatter> scatter_of(const World& world, uint entity);

/// Adds a warning for each name of meshes or of paint that finds nothing. It settles a world that has scatters.
void warn_of_unknown_names(World& world);

}  // namespace oriel::scene

#pragma once

#include <map>
#include <set>

#include "scene/io/entity_entry.h"
#include "scene/io/load_materials.h"

namespace oriel::scene {

/// A count of something that a scene file may have only so much of.
struct Tally {
    double count = 0;
    double limit = 0;
};

/// By what messages call the things.
using Tallies = std::map<std::string_view, Tally>;

/// Adds to a tally, and throws if that passes its limit. The error begins with `place`.
void add_to(Tallies& tallies, std::string_view things, const Tally& more, const std::string& place);

/// Counts what the entries of a scene file imply, and refuses what is past a limit before any of it is made.
class Census {
public:
    Census(std::filesystem::path folder, std::filesystem::path confine_to)
        : folder_(std::move(folder)), confine_to_(std::move(confine_to)) {}

    /// Counts one entity, without its children. Errors begin with `place`.
    void count(const Entity& entry, const std::string& place, bool is_shown);

    /// Finishes the count with the instances and lights inside models. A model that cannot be loaded counts for
    /// nothing.
    void count_models(const MaterialLoader::ModelLoader& model_at);

    const Tallies& tallies() const { return tallies_; }
    /// What each placement of the file adds to a scene that nests it.
    Tallies placed_tallies() const;

private:
    /// All the copies of one model.
    struct Use {
        double copies = 0;
        std::string place;  // of the last entity
    };

    void count_added(const std::vector<Entity>& entries, const std::string& place, bool is_shown);
    double copies_of(const Entity& entry, const std::string& place);
    void count_geometry(const std::optional<ShapeComponent>& shape, const std::optional<NatureSettings>& nature,
                        const std::string& place);
    void count_terrain(const TerrainComponent& terrain, const std::string& place);
    /// Adds to the count of `things`.
    void add(double more, std::string_view things, double limit, const std::string& place);

    std::filesystem::path folder_;
    std::filesystem::path confine_to_;
    Tallies tallies_;
    Tallies distinct_tallies_;  // of assets, which all placements of a file share
    double entity_count_ = 0;
    std::map<std::string, Use> models_;
    std::map<std::string, std::uint64_t> copies_in_files_;
    std::set<std::tuple<ShapeType, uint, float>> shapes_;
    std::set<NatureSettings> natures_;
};

}  // namespace oriel::scene

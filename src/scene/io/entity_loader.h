#pragma once

#include "asset/load_options.h"
#include "scene/io/entity_entry.h"
#include "scene/io/load_materials.h"
#include "scene/nest/nest.h"
#include "scene/world/entity_snapshot.h"

namespace oriel::scene {

/// Makes entities of the entries of one scene file, whose paths are relative to `folder`.
class EntityLoader {
public:
    /// An entity before an update. Whatever the update's keys leave unchanged is taken from here, and not loaded again.
    struct Earlier {
        Entity entry;
        EntitySnapshot snapshot;
    };

    EntityLoader(std::filesystem::path folder, LoadOptions options, std::vector<std::string>& warnings,
                 NestScope scope = {});

    /// Checks an entry, loads its assets, and counts it against the limits. Errors begin with `place`.
    EntitySnapshot load(const Entity& entry, const std::string& place, const dmat4& world_from_parent,
                        const Earlier& earlier = nothing());

    /// Like `load`, but returns a placeholder if loading fails, unless it fails for a path outside the confined folder.
    EntitySnapshot load_or_stand_in(Entity entry, const std::string& place, const dmat4& world_from_parent);

    /// Calls `load_or_stand_in` if the options allow placeholders, and otherwise `load`.
    EntitySnapshot load_as_allowed(const Entity& entry, const std::string& place, const dmat4& world_from_parent);

    /// Loads one component of an entity. `place` is that of the entity, and `earlier` holds what it had before.
    std::shared_ptr<const void> load_component(const ComponentType& type, const std::any& entry,
                                               const std::string& place, const ComponentSet& earlier);

    std::shared_ptr<const ModelAsset> model_at(const std::filesystem::path& path);

    /// Reads a scene file for nesting. Throws if it is one of those that nest the present file.
    std::shared_ptr<const Prefab> prefab_at(const std::filesystem::path& path);

    /// Counts an entity against the limits of a scene file, and checks how far it reaches from the origin.
    void admit(const EntitySnapshot& snapshot, const std::string& place, const dmat4& world_from_entity);

    LoadedAssets& loaded() { return loaded_; }
    MaterialLoader& materials() { return materials_; }

    Tallies tallies;  // each nested scene that is loaded adds to them

private:
    static const Earlier& nothing();

    EntitySnapshot make(const Entity& entry, const std::string& place, const dmat4& world_from_parent,
                        const Earlier& earlier);
    void admit_graph(const MaterialAsset* material, const std::string& place);

    std::shared_ptr<const ModelAsset> load_geometry(const Entity& entry, const std::string& place,
                                                    const Earlier& earlier);
    void load_mesh_renderer(const Entity& entry, const std::string& place, const Earlier& earlier,
                            EntitySnapshot& snapshot);
    std::shared_ptr<const Landform> load_landform(const Entity& entry, const std::string& place, const dvec3& origin,
                                                  const Earlier& earlier);
    std::shared_ptr<const Copies> load_copies(const CopiesComponent& entry, const std::string& place);

    std::shared_ptr<const MaterialOverrides> load_overrides(const Entity& entry, const MeshRenderer& mesh_renderer,
                                                            const std::string& place, const Earlier& earlier);
    std::shared_ptr<const Nest> load_nest(const Entity& entry, const std::string& place, const Earlier& earlier);
    void check_nesting(const std::filesystem::path& path) const;

    std::filesystem::path folder_;
    LoadOptions options_;
    std::vector<std::string>& warnings_;
    std::shared_ptr<const NestContext> context_;
    std::set<std::shared_ptr<const Prefab>> prefabs_;  // held, so that each is read once
    std::map<std::pair<std::shared_ptr<const ModelAsset>, std::string>, std::shared_ptr<const MaterialOverrides>>
        overrides_;
    LoadedAssets loaded_;
    MaterialLoader materials_;
    std::uint64_t instance_count_ = 0;
    std::uint64_t light_count_ = 0;
    std::uint64_t terrain_samples_ = 0;
    double scatter_candidates_ = 0;
    std::set<std::uint64_t> graph_hashes_;
    std::map<std::filesystem::path, std::exception_ptr> failures_;  // of models
    std::map<std::tuple<ShapeType, uint, float, float, float, float>, std::shared_ptr<const ModelAsset>> shapes_;
};

}  // namespace oriel::scene

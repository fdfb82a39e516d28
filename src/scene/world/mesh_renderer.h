#pragma once

#include <set>

#include "scene/assets/assets.h"
#include "scene/sync/id_pools.h"

namespace oriel::scene {

/// Geometry, and the materials that replace its own.
struct MeshRenderer {
    std::shared_ptr<const ModelAsset> model;
    std::shared_ptr<const MaterialAsset> material;                     // null replaces nothing
    std::map<uint, std::shared_ptr<const MaterialAsset>> by_material;  // of the model's; goes before `material`
    std::optional<uint> variant;

    /// What replaces one of the model's materials, or null.
    const std::shared_ptr<const MaterialAsset>& override_of(uint slot) const {
        const auto found = by_material.find(slot);
        return found == by_material.end() ? material : found->second;
    }

    /// All that replace something: `material`, and then the others.
    std::vector<const MaterialAsset*> replacements() const;

    auto operator<=>(const MeshRenderer&) const = default;
};

/// A look with its assets as they were at some moment: all that decides an entity's instances.
struct FrozenMeshRenderer {
    MeshRenderer source;
    std::shared_ptr<const FlatModel> flat;
    std::vector<std::uint64_t> kinds;  // of the replacing materials
    // What their graphs do to its shape, which follows from those kinds.
    float max_offset = 0;
    bool graph_shapes_it = false;  // by an offset or an alpha
    bool shape_moves = false;

    explicit FrozenMeshRenderer(MeshRenderer mesh_renderer);
    auto operator<=>(const FrozenMeshRenderer&) const = default;
};

/// The distinct looks of a world's entities, each with a list of those that have it.
class MeshRendererTable {
public:
    struct Entry {
        FrozenMeshRenderer frozen;
        std::vector<uint> users;
    };

    /// Where an entity is listed.
    struct Membership {
        static constexpr uint none = ~0u;

        uint index = none;
        uint place = 0;

        explicit operator bool() const { return index != none; }
    };

    Membership join(const MeshRenderer& mesh_renderer, uint entity);

    /// Returns the entity that takes the leaver's place, if one does.
    std::optional<uint> leave(Membership membership);

    const Entry& operator[](uint index) const { return *entries_[index]; }
    const std::map<MeshRenderer, uint>& all() const { return indices_by_value_; }
    const std::set<uint>& with_clips() const { return with_clips_; }
    const std::set<uint>& with_moving_shapes() const { return with_moving_shapes_; }

    struct Updates {
        std::vector<uint> remade;    // the looks whose instances must be made again
        std::vector<uint> reshaded;  // others whose shadows may have changed
    };

    /// Catches up with updated assets.
    Updates refresh();

private:
    std::vector<std::unique_ptr<Entry>> entries_;
    std::map<MeshRenderer, uint> indices_by_value_;
    std::set<uint> with_clips_;
    std::set<uint> with_moving_shapes_;
    IdPool<uint> indices_;
    std::set<std::pair<const void*, uint>> by_asset_;
    UpdateReader updates_;
};

}  // namespace oriel::scene

#pragma once

#include <set>

#include "scene/assets/assets.h"
#include "scene/components/material_component.h"
#include "scene/sync/id_pools.h"

namespace oriel::scene {

/// Changes to some keys of a model's materials.
struct MaterialOverrides {
    std::optional<MaterialOverride> of_all;
    std::vector<NamedMaterial> of_single;
    std::map<uint, std::shared_ptr<const MaterialAsset>> changed;  // the materials that result
};

/// The model that an entity draws, and the materials that replace the model's own.
struct MeshRenderer {
    std::shared_ptr<const ModelAsset> model;
    std::shared_ptr<const MaterialAsset> material;  // replaces all of the model's materials; may be null
    std::map<uint, std::shared_ptr<const MaterialAsset>> by_material;  // replace single ones, and win over `material`
    std::optional<uint> variant;
    std::shared_ptr<const MaterialOverrides> overrides;  // may be null

    /// True if a slot's entry in `by_material` comes from the overrides.
    bool is_overridden(uint slot) const;
    /// Puts the results of the overrides in `by_material`, in just those slots that nothing replaces.
    void apply_overrides();

    /// Returns the replacement for one of the model's materials, or null.
    const std::shared_ptr<const MaterialAsset>& override_of(uint slot) const {
        const auto found = by_material.find(slot);
        return found == by_material.end() ? material : found->second;
    }

    /// Returns all the replacing materials: `material` first, and then those of `by_material`.
    std::vector<const MaterialAsset*> replacements() const;

    auto operator<=>(const MeshRenderer&) const = default;
};

/// A mesh renderer with its assets as they were at one moment. This is all that decides an entity's instances.
struct FrozenMeshRenderer {
    MeshRenderer source;
    std::shared_ptr<const FlatModel> flat;
    std::vector<std::uint64_t> kinds;  // of the replacing materials
    // What the replacing materials' graphs do to the model's shape. All three follow from `kinds`.
    float max_offset = 0;
    bool graph_shapes_it = false;  // a vertex offset or an alpha test decides the shape
    bool shape_moves = false;

    explicit FrozenMeshRenderer(MeshRenderer mesh_renderer, bool is_z_up = false);
    auto operator<=>(const FrozenMeshRenderer&) const = default;
};

/// The distinct mesh renderers of a world, each with a list of the entities that have it.
class MeshRendererTable {
public:
    struct Entry {
        FrozenMeshRenderer frozen;
        std::vector<uint> users;
    };

    /// The entry of the table that lists an entity, and the entity's place among that entry's users.
    struct Membership {
        static constexpr uint none = ~0u;

        uint index = none;
        uint place = 0;

        explicit operator bool() const { return index != none; }
    };

    bool is_z_up = false;  // as its world is

    Membership join(const MeshRenderer& mesh_renderer, uint entity);

    /// Takes an entity off its entry's list. Returns the entity that is moved into its place, if there is one.
    std::optional<uint> leave(Membership membership);

    const Entry& operator[](uint index) const { return *entries_[index]; }
    const std::map<MeshRenderer, uint>& all() const { return indices_by_value_; }
    const std::set<uint>& with_clips() const { return with_clips_; }
    const std::set<uint>& with_moving_shapes() const { return with_moving_shapes_; }

    struct Updates {
        std::vector<uint> remade;    // the entries whose instances must be made again
        std::vector<uint> reshaded;  // other entries whose shadows may have changed
    };

    /// Freezes again the entries whose models or materials have been updated.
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

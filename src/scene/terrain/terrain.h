#pragma once

#include "asset/load_options.h"
#include "asset/terrain/terrain.h"
#include "scene/terrain/shaping.h"
#include "scene/terrain/terrain_component.h"
#include "scene/world/landform.h"

namespace oriel::scene {

class TerrainForm : public Landform {
public:
    /// Files are relative to `folder`. Errors begin with `place`. What `earlier` has made from the same keys is kept,
    /// and so are its edits.
    static std::shared_ptr<const TerrainForm> load(TerrainComponent entry, const std::string& place,
                                                   const std::filesystem::path& folder, const LoadOptions& options,
                                                   const TerrainForm* earlier = nullptr);

    /// The same terrain after an edit.
    std::shared_ptr<const TerrainForm> with(TerrainData edited) const;

    const std::shared_ptr<const TerrainData>& data() const { return data_; }
    /// The terrain's keys, with absolute paths and without its edits.
    const TerrainComponent& entry() const { return entry_; }
    /// Where to keep heights that replace its own.
    HeightStorage storage() const { return {cache_folder_}; }
    /// True if it has been sculpted or painted.
    bool has_edits() const;
    /// The size in texels that a paint map gets when it is first painted.
    ivec2 map_size() const;

    Box bounds() const override;
    std::unique_ptr<Streamer> make_streamer(WorldId world, Channel& channel) const override;
    std::shared_ptr<const Landform> shaped(const PlacedSplines& splines, const dvec3& origin,
                                           const std::shared_ptr<const Landform>& earlier) const override;
    void describe(Entity& entry, SavedFiles& files) const override;

    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    /// What a shaped terrain was made from.
    struct Shaping {
        std::shared_ptr<const TerrainData> base;
        PlacedSplines splines;
        dvec3 origin{0};
    };

    void load_layer_masks(const std::string& place, const std::filesystem::path& confine_to,
                          const TerrainForm* earlier);

    std::shared_ptr<const LayerMasks> layer_masks_;  // null if no layer has a mask
    Shaping shaping_;
    std::vector<std::string> warnings_;
    std::filesystem::path cache_folder_;
    TerrainComponent entry_;
    std::shared_ptr<const TerrainData> original_;
    std::shared_ptr<const TerrainData> data_;
};

/// The size that `size` samples have after upsampling. Throws past the limit, with an error that begins with `place`.
ivec2 upsampled_size(ivec2 size, uint upsample, const std::string& place);

/// Returns an entity's terrain, or null if it has none.
const TerrainForm* terrain_of(const World& world, uint entity);

/// The ground of an entity that has a terrain, with what splines and masks make of it. The world must be settled.
const std::shared_ptr<const TerrainData>& shaped_terrain_of(const World& world, uint entity);

}  // namespace oriel::scene

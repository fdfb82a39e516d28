#pragma once

#include "scene/scatter/packing.h"
#include "scene/sync/channel.h"

namespace oriel::scene {

/// The values that a scatter's genera take from its entity.
struct ScatterOwner {
    uint object_id = 0;
    InstanceState state;

    bool operator==(const ScatterOwner&) const = default;
};

/// The genera of one scatter, as a renderer knows them.
class SentGenera {
public:
    SentGenera(Channel& channel, const Scatter& scatter, const ScatterOwner& owner);

    /// True if the batches that were packed for these genera can show the scatter's genera as they are now.
    bool fits(const Scatter& scatter) const;
    /// Sends the changes of a scatter that `fits`, and returns whether there were any.
    bool refresh(const Scatter& scatter, const ScatterOwner& owner);
    /// Removes the genera from the renderer. Call it once no batch uses them.
    void remove();

    const std::vector<ScatterModelId>& ids() const { return ids_; }
    const std::shared_ptr<const std::vector<GenusShape>>& shapes() const { return shapes_; }
    bool cast_shadows() const;
    /// Whether any caster's shape follows the clock.
    bool shadows_move() const;

    std::size_t users = 0;  // the number of batches that use these genera

private:
    struct Genus {
        ScatterModel data;
        std::vector<AssetCache::Entry*> levels;
        std::shared_ptr<const MaterialData> material;  // the replacement, if any
    };

    Genus acquire(const Scatter& scatter, std::size_t index, const ScatterOwner& owner);
    void release(const Genus& genus);

    Channel& channel_;
    std::vector<ScatterModelId> ids_;
    std::vector<Genus> genera_;
    std::shared_ptr<const std::vector<GenusShape>> shapes_;
};

}  // namespace oriel::scene

#pragma once

#include <future>
#include <map>

#include "gpu/worker.h"
#include "render/lighting/lighting.h"

namespace oriel {

/// Holds back the commands that give worlds new environments, while those are prefiltered in the background and then
/// uploaded a little with each frame. Meanwhile each world keeps the environment that it has.
class EnvironmentChanges {
public:
    EnvironmentChanges(gpu::Device& device, Lighting& lighting)
        : device_(device), lighting_(lighting), uploader_(device) {}

    /// True if it takes the command, which must then not be applied. It must be shown every command, in order.
    bool hold(const Command& command, bool may_defer);
    /// Call it once a frame. It applies the commands whose environments are ready, or with `waits`, all of them.
    void release(bool waits, const std::function<void(const Command&)>& apply);

    /// How many worlds wait for an environment.
    uint count() const { return uint(changes_.size()); }

private:
    using Prefiltering = std::shared_future<std::shared_ptr<const PrefilteredMaps>>;

    /// One image on its way to the device.
    struct Load {
        Prefiltering prefiltering;
        std::shared_ptr<const EnvironmentMaps> maps;  // null until it is prefiltered
        std::uint64_t uploads = 0;                    // the gradual uploads that must be done for those to be whole
    };
    struct Change {
        command::SetWorld set;
        std::shared_ptr<Load> load;
        /// The latest that has come since. It waits its turn, or an image that changes in every frame would never show.
        std::optional<command::SetWorld> next;
    };

    std::shared_ptr<Load> load_for(const std::shared_ptr<const ImageData>& image);
    /// Returns whether the load's maps are whole.
    bool advance(Load& load, bool waits);

    gpu::Device& device_;
    Lighting& lighting_;
    gpu::Uploader uploader_;
    std::map<WorldId, Change> changes_;
    std::optional<gpu::Worker> worker_;  // started when it is first needed
};

}  // namespace oriel

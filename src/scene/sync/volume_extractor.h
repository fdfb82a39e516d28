#pragma once

#include "proxy/view.h"
#include "scene/sync/channel.h"
#include "scene/world/node.h"

namespace oriel::scene {

/// What one renderer has been told of the probes, decals and effects of one world.
class VolumeExtractor {
public:
    VolumeExtractor(WorldId world, Channel& channel) : world_(world), channel_(channel) {}

    /// Sends what differs about a settled entity, which may have been destroyed.
    void send(uint entity, const Node& node, std::uint64_t serial) {
        send_probe(entity, node);
        send_decal(entity, node, serial);
        send_effects(entity, node, serial);
    }

    void rebake_probes();
    /// As in Mirror.
    std::vector<ViewProxy> probe_views() const;

    /// Call it once the world has been removed.
    void forget_all();

private:
    struct SentDecal {
        command::SetDecal command;
        std::shared_ptr<const MaterialAsset> material;
    };

    void send_probe(uint entity, const Node& node);
    void send_decal(uint entity, const Node& node, std::uint64_t serial);
    void send_effects(uint entity, const Node& node, std::uint64_t serial);

    WorldId world_;
    Channel& channel_;
    std::map<uint, command::SetProbe> probes_;  // by entity
    uint rebake_count_ = 0;                     // is added to that of each probe
    std::map<uint, SentDecal> decals_;
    std::map<uint, command::SetEffects> effects_;
};

}  // namespace oriel::scene

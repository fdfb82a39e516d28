#pragma once

#include "render/lighting/lighting.h"
#include "render/worlds/replica_instances.h"

namespace oriel {

/// The lights and the environments of a world's replicas, if they differ.
class ReplicaLighting {
public:
    /// The last of the environments is the scene's own.
    ReplicaLighting(uint replica_count, std::vector<std::shared_ptr<const ImageData>> environments)
        : replica_count_(replica_count), environments_(std::move(environments)) {}

    /// Makes room for the lights of a layout, after those that its world shares.
    void arrange(gpu::Device& device, Lighting& lighting, WorldId world, const ReplicaLayout& layout);

    /// Null if every replica is lit as its world is.
    const Lighting::ReplicaLights* tables() const { return tables_.worlds ? &tables_ : nullptr; }

    /// True if each replica has the sun of its own environment.
    bool has_own_suns() const {
        return records_.size() > shared_count_ && (records_.back().row.flags & light_of_environment);
    }

    /// What the host needs to know of the result.
    struct Downloads {
        gpu::Download lights;
        gpu::Download turns;
        gpu::Download environments;
    };
    /// Declares the pass that fills the tables. The downloads are absent unless they are asked for.
    Downloads place(gpu::Graph& graph, const NodeTables& nodes, gpu::Buffer environments, bool downloads) const;

    /// Returns the commands that give the world `own` the lighting of one replica of `world`.
    std::vector<Command> describe(const Downloads& placed, const ReplicaLayout& layout, const WorldLights& shared,
                                  uint replica, WorldId own) const;

private:
    uint replica_count_;
    std::vector<std::shared_ptr<const ImageData>> environments_;
    std::vector<std::shared_ptr<const EnvironmentMaps>> maps_;  // of each
    std::vector<LightRecord> records_;
    bool is_z_up_ = false;
    uint shared_count_ = 0;
    Lighting::ReplicaLights tables_;
};

}  // namespace oriel

#pragma once

#include "scene/sync/asset_cache.h"
#include "scene/sync/material_gate.h"
#include "scene/sync/recycler.h"

namespace oriel::scene {

/// The command list, the assets and the ids that the extractors of one renderer share.
struct Channel {
    std::vector<Command> commands;
    AssetCache assets{commands};
    MaterialGate gate;
    RangePool instance_ids;
    IdPool<LightId> light_ids;
    IdPool<ScatterModelId> scatter_model_ids;
    IdPool<ScatterId> scatter_ids;
    Recycler<MoveBatch> moves;
    Recycler<PoseBatch> poses;
};

}  // namespace oriel::scene

#pragma once

#include "proxy/commands.h"
#include "render/scene/changed_boxes.h"
#include "render/scene/instance_update_data.h"

namespace oriel {

/// The instance tables as one frame's graph sees them.
struct InstanceTables {
    gpu::Buffer instances;
    gpu::Buffer cells;
    gpu::Buffer previous;  // PreviousTransforms by slot; absent if nothing has ever moved
    gpu::Buffer boxes;     // CasterBoxes by slot
    ChangeRing changes;
};

/// Moves of different slots within one step, which one dispatch can apply.
struct MoveRun {
    uint step = 0;
    std::vector<std::shared_ptr<const MoveBatch>> batches;
    std::vector<std::vector<uint>> slots;  // for each batch
};

struct InstanceChanges {
    std::span<const MoveRun> moves;
    std::vector<InstanceLook> looks;
    std::vector<CellToFit> cells;
    uint changed_slots = 0;  // in all of `cells`
    uint cell_count = 0;
    bool keeps_previous = false;
};

/// The tables that only the GPU holds, and the passes that change them.
class InstanceUpdates {
public:
    InstanceTables declare(gpu::Graph& graph, const InstanceChanges& changes, gpu::Buffer mesh_records,
                           gpu::Buffer material_records, ChangedBoxes& log);
    void sent();

private:
    GrowingBuffer instances_;
    GrowingBuffer cells_;
    GrowingBuffer previous_;
    GrowingBuffer boxes_;
};

}  // namespace oriel

#include "render/scene/instance_updates.h"

#include "asset/parallel.h"
#include "shaders/fit_cells.h"
#include "shaders/move_instances.h"
#include "shaders/restyle_instances.h"

namespace oriel {
namespace {

gpu::Groups groups_for(uint items, uint items_per_group) {
    const uint groups = divide_up(items, items_per_group);
    return {{std::min(groups, update_groups_per_row), divide_up(groups, update_groups_per_row), 1}};
}

template <class Row>
gpu::Buffer stage(gpu::Graph& graph, const std::vector<Row>& rows) {
    const auto [buffer, bytes] = graph.stage(rows.size() * sizeof(Row));
    std::memcpy(bytes.data(), rows.data(), bytes.size());
    return buffer;
}

gpu::Buffer stage_transforms(gpu::Graph& graph, const MoveRun& run) {
    const gpu::Graph::Staged staged = graph.stage(run.slots.size() * sizeof(InstanceTransform));
    std::vector<std::size_t> starts = {0};
    for (const auto& batch : run.batches) starts.push_back(starts.back() + batch->transforms.size());
    parallel_for_small(
        run.batches.size(),
        [&](std::size_t index) {
            const auto bytes = std::as_bytes(std::span(run.batches[index]->transforms));
            std::memcpy(staged.bytes.data() + starts[index] * sizeof(InstanceTransform), bytes.data(), bytes.size());
        },
        4);
    return staged.buffer;
}

void move(gpu::Graph& graph, const InstanceTables& tables, const MoveRun& run) {
    const gpu::Buffer transforms = stage_transforms(graph, run);
    const gpu::Buffer slots = stage(graph, run.slots);
    const auto count = uint(run.slots.size());
    graph.compute("instances.move", shaders::move_instances, groups_for(count, update_group_size),
                  [=, step = run.step](gpu::Pass& pass) {
                      return MoveParameters{.instances = pass.modify(tables.instances),
                                            .previous = pass.modify(tables.previous),
                                            .transforms = pass.read(transforms),
                                            .slots = pass.read(slots),
                                            .count = count,
                                            .step = step};
                  });
}

void restyle(gpu::Graph& graph, const InstanceTables& tables, const std::vector<InstanceLook>& rows) {
    const gpu::Buffer looks = stage(graph, rows);
    const auto count = uint(rows.size());
    graph.compute(
        "instances.restyle", shaders::restyle_instances, groups_for(count, update_group_size),
        [=](gpu::Pass& pass) { return LookParameters{pass.modify(tables.instances), pass.read(looks), count}; });
}

void fit(gpu::Graph& graph, const InstanceTables& tables, const std::vector<CellToFit>& rows, gpu::Buffer meshes) {
    const gpu::Buffer changed = stage(graph, rows);
    const auto count = uint(rows.size());
    graph.compute("instances.fit_cells", shaders::fit_cells, groups_for(count, gpu::subgroups_per_group),
                  [=](gpu::Pass& pass) {
                      return FitParameters{.instances = pass.read(tables.instances),
                                           .meshes = pass.read(meshes),
                                           .cells = pass.modify(tables.cells),
                                           .changed = pass.read(changed),
                                           .count = count};
                  });
}

}  // namespace

InstanceTables InstanceUpdates::declare(gpu::Graph& graph, const InstanceChanges& changes, gpu::Buffer mesh_records) {
    const std::uint64_t slots = std::uint64_t{changes.cell_count} * cell_capacity;
    InstanceTables tables{.instances = instances_.open(graph, "instances", slots * sizeof(Instance)),
                          .cells = cells_.open(graph, "instances", changes.cell_count * sizeof(Cell))};
    if (changes.keeps_previous) tables.previous = previous_.open(graph, "instances", slots * sizeof(PreviousTransform));
    for (const MoveRun& run : changes.moves) {
        if (!run.slots.empty()) move(graph, tables, run);
    }
    if (!changes.looks.empty()) restyle(graph, tables, changes.looks);
    if (!changes.cells.empty()) fit(graph, tables, changes.cells, mesh_records);
    return tables;
}

void InstanceUpdates::sent() {
    for (GrowingBuffer* buffer : {&instances_, &cells_, &previous_}) buffer->sent();
}

}  // namespace oriel

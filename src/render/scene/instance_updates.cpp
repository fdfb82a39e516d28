#include "render/scene/instance_updates.h"

#include "base/parallel.h"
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

void move(gpu::Graph& graph, const InstanceTables& tables, const MoveRun& run) {
    std::vector<std::size_t> starts = {0};
    for (const std::vector<uint>& some : run.slots) starts.push_back(starts.back() + some.size());
    const auto count = uint(starts.back());
    if (count == 0) return;
    const gpu::Graph::Staged staged_transforms = graph.stage(count * sizeof(InstanceTransform));
    const gpu::Graph::Staged staged_slots = graph.stage(count * sizeof(uint));
    const auto copy = [&](std::size_t index) {
        const auto put = [&](const auto& rows, const gpu::Graph::Staged& target) {
            std::ranges::copy(std::as_bytes(std::span(rows)), target.bytes.data() + starts[index] * sizeof(rows[0]));
        };
        put(run.batches[index]->transforms, staged_transforms);
        put(run.slots[index], staged_slots);
    };
    constexpr std::size_t moves_per_job = 8192;
    parallel_for_small(run.slots.size(), copy, divide_up<std::size_t>(run.slots.size() * moves_per_job, count));
    const gpu::Buffer transforms = staged_transforms.buffer;
    const gpu::Buffer slots = staged_slots.buffer;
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

void fit(gpu::Graph& graph, const InstanceTables& tables, const InstanceChanges& changes, gpu::Buffer meshes,
         gpu::Buffer materials) {
    const gpu::Buffer changed = stage(graph, changes.cells);
    const auto count = uint(changes.cells.size());
    const std::uint64_t first_logged = tables.changes.end - std::uint64_t{2} * changes.changed_slots;
    const gpu::Buffer log = tables.changes.reaches_back_to(first_logged) ? tables.changes.boxes : gpu::Buffer{};
    graph.compute("instances.fit_cells", shaders::fit_cells, groups_for(count, gpu::subgroups_per_group),
                  [=](gpu::Pass& pass) {
                      return FitParameters{.instances = pass.read(tables.instances),
                                           .meshes = pass.read(meshes),
                                           .materials = pass.read(materials),
                                           .cells = pass.modify(tables.cells),
                                           .boxes = pass.modify(tables.boxes),
                                           .log = pass.modify(log),
                                           .changed = pass.read(changed),
                                           .count = count,
                                           .first_logged = uint(first_logged % changed_box_capacity)};
                  });
}

}  // namespace

InstanceTables InstanceUpdates::declare(gpu::Graph& graph, const InstanceChanges& changes, gpu::Buffer mesh_records,
                                        gpu::Buffer material_records, ChangedBoxes& log) {
    const std::uint64_t slots = std::uint64_t{changes.cell_count} * cell_capacity;
    InstanceTables tables{.instances = instances_.open(graph, "instances", slots * sizeof(Instance)),
                          .cells = cells_.open(graph, "instances", changes.cell_count * sizeof(Cell)),
                          .boxes = boxes_.open(graph, "instances", slots * sizeof(CasterBox)),
                          .changes = log.prepare(graph, std::uint64_t{2} * changes.changed_slots)};
    if (changes.keeps_previous) tables.previous = previous_.open(graph, "instances", slots * sizeof(PreviousTransform));
    for (const MoveRun& run : changes.moves) move(graph, tables, run);
    if (!changes.looks.empty()) restyle(graph, tables, changes.looks);
    if (!changes.cells.empty()) fit(graph, tables, changes, mesh_records, material_records);
    return tables;
}

void InstanceUpdates::sent() {
    for (GrowingBuffer* buffer : {&instances_, &cells_, &previous_, &boxes_}) buffer->sent();
}

}  // namespace oriel

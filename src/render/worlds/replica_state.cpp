#include "render/worlds/replica_state.h"

#include <cstring>

#include "render/worlds/worlds_data.h"
#include "shaders/write_state.h"

namespace oriel {
namespace {

/// By StateTable.
constexpr std::array<uint, 3> row_bytes = {sizeof(NodeState), sizeof(CameraState), sizeof(EnvironmentState)};

gpu::Buffer stage_bytes(gpu::Graph& graph, std::span<const std::byte> bytes) {
    const gpu::Graph::Staged staged = graph.stage(bytes.size());
    std::memcpy(staged.bytes.data(), bytes.data(), bytes.size());
    return staged.buffer;
}

gpu::Buffer bytes_of(gpu::Graph& graph, const CopiedArray& array) {
    return array.buffer ? graph.import(array.buffer).slice(array.offset, array.size) : stage_bytes(graph, array.bytes);
}

void copy_tables(gpu::Graph& graph, const ReplicaState::Tables& source, const ReplicaState::Tables& target) {
    for (std::size_t table = 0; table < target.size(); ++table) {
        if (target[table]) graph.copy("worlds.remember", source[table], target[table]);
    }
}

}  // namespace

ReplicaState::ReplicaState(gpu::Device& device, uint replica_count, bool keeps_earlier)
    : replica_count_(replica_count),
      keeps_earlier_(keeps_earlier),
      counts_(std::make_shared<gpu::BufferResource>(device, sizeof(StepCounts))) {}

ReplicaState::Tables ReplicaState::import(gpu::Graph& graph, const Buffers& buffers) const {
    Tables tables;
    for (std::size_t table = 0; table < tables.size(); ++table) {
        if (const gpu::SharedBuffer& buffer = buffers[table].buffer())
            tables[table] = graph.import(buffer).slice(0, bytes_[table]);
    }
    return tables;
}

ReplicaState::Tables ReplicaState::open(gpu::Graph& graph, Buffers& buffers) const {
    Tables tables;
    for (std::size_t table = 0; table < tables.size(); ++table) {
        if (bytes_[table] > 0)
            tables[table] = buffers[table].open(graph, "worlds", bytes_[table]).slice(0, bytes_[table]);
    }
    return tables;
}

void ReplicaState::write(gpu::Graph& graph, const StateUpdate& update, gpu::Buffer table, gpu::Buffer counts) const {
    const gpu::Buffer values = bytes_of(graph, update.values);
    const gpu::Buffer rows = update.rows ? bytes_of(graph, *update.rows) : gpu::Buffer{};
    const gpu::Buffer items = stage_bytes(graph, std::as_bytes(std::span(*update.items)));
    const gpu::Buffer drives =
        update.drives ? stage_bytes(graph, std::as_bytes(std::span(*update.drives))) : gpu::Buffer{};
    const WriteStateParameters numbers{.values_layout = update.values.layout,
                                       .rows_layout = update.rows ? update.rows->layout : ArrayLayout{},
                                       .write = update.write,
                                       .row_choice = !update.rows             ? rows_are_replicas
                                                     : update.rows_are_masked ? rows_by_mask
                                                                              : rows_by_index,
                                       .row_count = update.row_count,
                                       .item_count = uint(update.items->size()),
                                       .replica_count = replica_count_,
                                       .state_words = row_bytes[uint(update.table)] / uint(sizeof(uint))};
    graph.compute("worlds.write", shaders::write_state, gpu::Threads{{numbers.item_count, numbers.row_count, 1}},
                  [=](gpu::Pass& pass) {
                      WriteStateParameters all = numbers;
                      all.state = pass.modify(table).value;
                      all.values = pass.read(values);
                      all.rows = pass.read(rows);
                      all.items = pass.read(items);
                      all.drives = pass.read(drives);
                      all.counts = pass.accumulate(counts);
                      return all;
                  });
}

void ReplicaState::update(gpu::Graph& graph, std::span<const StateUpdate> updates, bool draws) {
    for (const StateUpdate& update : updates) {
        if (update.write.kind != write_words) continue;
        const std::uint64_t end = std::ranges::max(*update.items) + std::uint64_t{1};
        bytes_[uint(update.table)] = end * replica_count_ * row_bytes[uint(update.table)];
    }
    const Tables now = open(graph, now_);
    const Tables earlier = keeps_earlier_ ? open(graph, earlier_) : Tables{};
    if (std::exchange(begins_step_, draws)) {
        graph.fill("worlds.clear", graph.import(counts_), 0);
        copy_tables(graph, now, earlier);
    }
    for (const StateUpdate& update : updates) {
        write(graph, update, now[uint(update.table)], graph.import(counts_));
        // Until it was selected, an entity stood where its new rows say. So did one that teleports.
        if (!keeps_earlier_ || !(update.teleports || update.write.kind == write_words)) continue;
        const gpu::Buffer uncounted = graph.create_buffer("counts", sizeof(StepCounts));
        graph.fill("worlds.clear", uncounted, 0);
        write(graph, update, earlier[uint(update.table)], uncounted);
    }
    // Nothing has moved in the first step.
    if (draws && !std::exchange(has_drawn_, true)) copy_tables(graph, now, earlier);
}

void ReplicaState::sent() {
    for (GrowingBuffer& buffer : now_) buffer.sent();
    for (GrowingBuffer& buffer : earlier_) buffer.sent();
}

}  // namespace oriel

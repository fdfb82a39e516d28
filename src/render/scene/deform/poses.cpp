#include "render/scene/deform/poses.h"

#include <utility>

#include "base/error.h"
#include "base/parallel.h"
#include "render/scene/deform/deform_data.h"
#include "shaders/deform.h"

namespace oriel {
namespace {

constexpr std::uint64_t most_words = std::numeric_limits<uint>::max();

std::uint64_t word_count(const Meshes::Rest& rest) {
    return std::uint64_t{rest.vertex_count} * rest.vertex_words;
}

struct Jobs {
    void add(const Meshes::Rest& rest, uint first_word, const float* pose) {
        const std::uint64_t first_joint = divide_up<std::uint64_t>(value_count + rest.target_count, 4) * 4;
        value_count = first_joint + (rest.value_count - rest.target_count);
        if (value_count > most_words) fail("the poses of one frame take over 16 GiB; animate fewer models at once");
        rows.push_back({.vertices = rest.vertices,
                        .influences = rest.influences,
                        .deltas = rest.deltas,
                        .vertex_count = rest.vertex_count,
                        .first_group = group_count,
                        .first_weight = uint(first_joint - rest.target_count),
                        .first_joint = uint(first_joint),
                        .first_word = first_word,
                        .vertex_words = rest.vertex_words});
        poses.emplace_back(pose, rest.value_count);
        group_count += divide_up(rest.vertex_count, deform_group_size);
    }

    std::vector<DeformJob> rows;
    std::vector<std::span<const float>> poses;
    std::uint64_t value_count = 0;
    uint group_count = 0;
};

void deform(gpu::Graph& graph, const Jobs& jobs, gpu::Buffer posed) {
    const std::uint64_t row_bytes = jobs.rows.size() * sizeof(DeformJob);
    const std::uint64_t value_bytes = jobs.value_count * sizeof(float);
    const gpu::Graph::Staged staged = graph.stage(row_bytes + value_bytes);
    std::memcpy(staged.bytes.data(), jobs.rows.data(), row_bytes);
    constexpr std::size_t poses_per_job = 256;
    parallel_for_small(
        jobs.rows.size(),
        [&](std::size_t i) {
            std::memcpy(staged.bytes.data() + row_bytes + jobs.rows[i].first_weight * sizeof(float),
                        jobs.poses[i].data(), jobs.poses[i].size_bytes());
        },
        poses_per_job);

    // Many vertices read each joint, which is too often for the host's memory.
    const gpu::Buffer inputs = graph.create_buffer("poses", row_bytes + value_bytes);
    graph.copy("deform.upload", staged.buffer, inputs);
    const gpu::Groups groups{
        {std::min(jobs.group_count, deform_groups_per_row), divide_up(jobs.group_count, deform_groups_per_row), 1}};
    graph.compute("deform", shaders::deform, groups, [=, count = uint(jobs.rows.size())](gpu::Pass& pass) {
        return DeformParameters{.jobs = pass.read(inputs.slice(0, row_bytes)),
                                .values = pass.read(inputs.slice(row_bytes, value_bytes)),
                                .posed = pass.modify(posed),
                                .job_count = count};
    });
}

}  // namespace

void Poses::add(MeshId id, MeshId source) {
    const Meshes::Rest rest = meshes_.add_posed(id, source);
    if (uint(id) >= entries_.size()) entries_.resize(uint(id) + std::size_t{1});
    Entry& entry = entries_[uint(id)];
    entry.rest = rest;
    ++count_;
    entry.present.first_word = allocate(rest);
    meshes_.set_pose(id, {}, {*entry.present.first_word});
}

void Poses::remove(MeshId id) {
    if (uint(id) >= entries_.size() || !entries_[uint(id)].rest) return;
    Entry& entry = entries_[uint(id)];
    for (const Run* run : {&entry.present, &entry.previous}) {
        if (run->first_word) words_.free(*run->first_word, word_count(*entry.rest));
    }
    entry = {.listed = entry.listed};
    --count_;
}

void Poses::set(const std::shared_ptr<const PoseBatch>& batch, uint step) {
    for (const auto& [id, first_value, bounds] : batch->entries) {
        if (uint(id) >= entries_.size() || !entries_[uint(id)].rest) fail("there is no posed mesh {}", uint(id));
        Entry& entry = entries_[uint(id)];
        if (std::uint64_t{first_value} + entry.rest->value_count > batch->values.size()) {
            fail("the pose of mesh {} lacks some of its {} values", uint(id), entry.rest->value_count);
        }
        if (std::exchange(entry.has_pose, true) && entry.moved_in_step != step) {
            if (!entry.previous.first_word) entry.previous.first_word = allocate(*entry.rest);
            std::swap(entry.present, entry.previous);
            entry.moved_in_step = step;
        }
        entry.present.waiting = batch;
        entry.present.first_value = first_value;
        if (!std::exchange(entry.listed, true)) changed_.push_back(uint(id));
        const float stretch = batch->values[first_value + entry.rest->value_count - 1];
        meshes_.set_pose(
            id, bounds,
            {*entry.present.first_word, entry.previous.first_word.value_or(0), entry.moved_in_step, stretch});
    }
}

gpu::Buffer Poses::prepare(gpu::Graph& graph) {
    if (count_ == 0) return {};
    const gpu::Buffer posed = buffer_.open(graph, "deform", words_.end() * sizeof(uint));
    Jobs jobs;
    jobs.rows.reserve(changed_.size());
    jobs.poses.reserve(changed_.size());
    for (const uint id : changed_) {
        const Entry& entry = entries_[id];
        for (const Run* run : {&entry.present, &entry.previous}) {
            if (run->waiting) jobs.add(*entry.rest, *run->first_word, run->waiting->values.data() + run->first_value);
        }
    }
    if (!jobs.rows.empty()) deform(graph, jobs, posed);
    return posed;
}

void Poses::sent() {
    for (const uint id : changed_) {
        entries_[id].present.waiting.reset();
        entries_[id].previous.waiting.reset();
        entries_[id].listed = false;
    }
    changed_.clear();
    if (count_ > 0) {
        buffer_.sent();
    } else {
        buffer_ = {};
    }
}

uint Poses::allocate(const Meshes::Rest& rest) {
    const std::uint64_t first = words_.allocate(word_count(rest));
    if (words_.end() <= most_words) return uint(first);
    words_.free(first, word_count(rest));
    fail("skinned and morphed vertices take over 16 GiB; pose fewer models");
}

}  // namespace oriel

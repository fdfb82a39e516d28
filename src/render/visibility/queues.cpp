#include "render/visibility/queues.h"

#include <algorithm>

#include "base/error.h"
#include "shaders/flag_overflow.h"

namespace oriel {
namespace {

constexpr uint max_capacity = 1u << 25;
constexpr uint max_headroom = 1u << 20;
constexpr uint max_burst = 1u << 20;
constexpr uint idleness_of_a_checked_frame = 64;
constexpr uint idleness_before_shrinking = 16 * idleness_of_a_checked_frame;

}  // namespace

Queue add_bounded_queue(gpu::Graph& graph, const char* name, const QueueShape& shape) {
    return {graph.upload(name, std::vector{QueueHeader{.groups_y = 1, .groups_z = 1}}),
            graph.create_buffer(name, std::uint64_t{shape.usual_capacity} * shape.item_bytes), shape.usual_capacity,
            shape.items_per_group};
}

uint threads_per_group(const gpu::Device& device) {
    return device.adapter().subgroup_size * gpu::subgroups_per_group;
}

gpu::Groups groups_for_threads(const gpu::Device& device, std::uint64_t threads) {
    const auto groups = uint(divide_up(threads, std::uint64_t{threads_per_group(device)}));
    return {{std::min(groups, groups_per_row), divide_up(groups, groups_per_row), 1}};
}

void QueueCapacities::commit(const FrameInfo& frame) {
    for (auto& [name, growth] : grown) {
        growth.idleness += frame.is_checked ? idleness_of_a_checked_frame : 1;
        if (growth.idleness <= idleness_before_shrinking) continue;
        const uint kept = growth.bursts ? std::min(growth.capacity, max_burst) : 0;
        costly_shrinkings += growth.is_costly;
        growth = {.capacity = std::max(2 * growth.idle_peak, kept)};
    }
    std::erase_if(grown, [](const auto& entry) { return entry.second.capacity == 0; });
}

Queues::Queues(gpu::Graph& graph, QueueCapacities& capacities)
    : graph_(graph),
      capacities_(capacities),
      headers_(graph.create_buffer("queue headers", max_queues * sizeof(QueueHeader))),
      empty_headers_(std::make_shared<std::vector<std::byte>>()) {
    graph.upload("queues.clear", headers_, empty_headers_);
}

void Queues::expect_bursts(const std::string& early, const std::string& late) {
    auto& grown = capacities_.grown;
    for (auto entry = grown.lower_bound(early); entry != grown.end() && entry->first.starts_with(early); ++entry) {
        QueueCapacities::Growth& other = grown[late + entry->first.substr(early.size())];
        other.capacity = std::max(other.capacity, std::min(entry->second.capacity, max_burst));
        entry->second.bursts = other.bursts = true;
    }
}

uint Queues::capacity(const std::string& name, const QueueShape& shape) const {
    const auto found = capacities_.grown.find(name);
    return std::max(found != capacities_.grown.end() ? found->second.capacity : 0,
                    capacities_.first != 0 ? capacities_.first : shape.usual_capacity);
}

Queue Queues::add(const std::string& name, const QueueShape& shape, gpu::Buffer items) {
    if (queues_.size() == max_queues) fail("a frame has more than {} queues", max_queues);
    const uint room = capacity(name, shape);
    const auto grown = capacities_.grown.find(name);
    if (grown != capacities_.grown.end()) grown->second.is_costly = shape.is_costly && room > shape.usual_capacity;
    const uint dispatched = shape.items_per_group != 0 ? 1 : 0;
    const QueueHeader empty{.vertices_per_item = shape.vertices_per_item,
                            .groups_y = dispatched,
                            .groups_z = dispatched,
                            .overflows_above = room < shape.most_wanted ? room : ~0u};
    const auto bytes = std::as_bytes(std::span(&empty, 1));
    const gpu::Buffer header = headers_.slice(empty_headers_->size(), bytes.size());
    empty_headers_->insert(empty_headers_->end(), bytes.begin(), bytes.end());
    queues_.push_back({name, room, shape.most_wanted});
    return {.header = header,
            .items = items ? items : graph_.create_buffer("a queue", std::uint64_t(room) * shape.item_bytes),
            .capacity = room,
            .items_per_group = shape.items_per_group};
}

void Queues::raise_on_overflow(gpu::Buffer flag) {
    if (queues_.empty()) return;
    graph_.compute("queues.check", shaders::flag_overflow, gpu::Groups{},
                   [=, headers = headers_, count = uint(queues_.size())](gpu::Pass& pass) {
                       return FlagOverflowParameters{pass.read(headers), pass.accumulate(flag), count};
                   });
}

QueueCounts Queues::read_back() {
    return {std::move(queues_), graph_.download("queues.read", headers_.slice(0, empty_headers_->size()))};
}

bool QueueCounts::overflowed() const {
    const auto fits = [](const QueueRoom& queue, const QueueHeader& header) {
        return queue.wanted_of(header) <= queue.capacity;
    };
    return headers && !std::ranges::equal(queues, headers.read<QueueHeader>(), fits);
}

QueueCounts::Outcome QueueCounts::settle(QueueCapacities& capacities, bool ahead) const {
    Outcome outcome;
    for (size_t index = 0; index < queues.size(); ++index) {
        const auto& [name, room, most_wanted] = queues[index];
        const QueueHeader& header = headers.read<QueueHeader>()[index];
        const uint offered = queues[index].wanted_of(header);
        outcome.weight += header.totals >> 32;
        const bool is_idle = offered <= room / 4;
        if (const auto found = capacities.grown.find(name); found != capacities.grown.end()) {
            QueueCapacities::Growth& growth = found->second;
            growth.idleness = is_idle ? growth.idleness : 0;
            growth.idle_peak = is_idle ? std::max(growth.idle_peak, offered) : 0;
        }
        if (is_idle) continue;
        const std::uint64_t headroom = std::min(offered / 2, max_headroom);
        if (offered + (ahead ? headroom / 2 : 0) <= room) continue;
        if (offered > max_capacity) {
            fail_for_size(
                "the frame needs {} items in the queue {}, over the limit of {}; {}", offered, name, max_capacity,
                name.starts_with("particles")
                    ? "lower the emitters' rate, lifetime or size"
                    : "raise lod.error_pixels, or draw fewer views or instances, as by a lower density of a scatter");
        }
        uint& capacity = capacities.grown[name].capacity;
        capacity = std::max(capacity, uint(offered + headroom));
        if (offered > room) outcome.overflowed = true;
    }
    return outcome;
}

}  // namespace oriel

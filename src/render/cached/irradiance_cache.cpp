#include "render/cached/irradiance_cache.h"

#include <utility>

#include "render/cached/cache_pass_data.h"

namespace oriel {

IrradianceCache::Opened IrradianceCache::open(bool is_real_time, uint count) {
    Slots& slots = slots_[is_real_time];
    if (slots.count != count) resize(slots, is_real_time, count);
    const bool begins_frame = !std::exchange(slots.is_used, true);
    slots.frames += begins_frame;
    return {slots, begins_frame};
}

// The graph that asked may be submitted many times, so this has one of its own.
void IrradianceCache::resize(Slots& slots, bool is_real_time, uint count) {
    gpu::Graph graph(pool_);
    const auto move = [&](gpu::SharedBuffer& buffer, std::uint64_t slot_bytes) {
        const gpu::SharedBuffer old =
            std::exchange(buffer, std::make_shared<gpu::BufferResource>(pool_.device(), count * slot_bytes));
        const gpu::Buffer target = graph.import(buffer);
        const std::uint64_t kept_bytes = std::min(slots.count, count) * slot_bytes;
        if (old) graph.copy("cache.resize", graph.import(old).slice(0, kept_bytes), target.slice(0, kept_bytes));
        return target.slice(kept_bytes, target.size - kept_bytes);
    };
    if (const gpu::Buffer added = move(slots.records, sizeof(ProbeRecord)); added.size > 0)
        graph.fill("cache.resize", added, 0);
    move(slots.probes, sizeof(IrradianceProbe));
    if (is_real_time) move(slots.targets, sizeof(IrradianceProbe::light));
    graph.submit();
    slots.count = count;
}

void IrradianceCache::commit(const FrameInfo&) {
    constexpr uint most_idle_frames = 64;
    for (Slots& slots : slots_) {
        slots.idle_frames = std::exchange(slots.is_used, false) ? 0 : slots.idle_frames + 1;
        if (slots.idle_frames > most_idle_frames) slots = {};
    }
}

}  // namespace oriel

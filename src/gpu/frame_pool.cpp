#include "gpu/frame_pool.h"

#include <bit>

namespace oriel::gpu {

Timestamps::Timestamps(Device& device, uint count) : device_(device), count_(count) {
    const VkQueryPoolCreateInfo create{
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = count};
    check(vkCreateQueryPool(device.handle(), &create, nullptr, &pool_), "create timestamp queries");
}

Timestamps::~Timestamps() {
    device_.timeline().defer([device = device_.handle(), pool = pool_] { vkDestroyQueryPool(device, pool, nullptr); });
}

std::vector<double> Timestamps::intervals_ms(uint count) const {
    std::vector<std::uint64_t> ticks(count);
    check(vkGetQueryPoolResults(device_.handle(), pool_, 0, count, count * sizeof(ticks[0]), ticks.data(),
                                sizeof(ticks[0]), VK_QUERY_RESULT_64_BIT),
          "read timestamps");
    const double ms_per_tick = double(device_.adapter().properties.limits.timestampPeriod) * 1e-6;
    std::vector<double> intervals(count - 1);
    for (uint index = 1; index < count; ++index) {
        ticks[index] = std::max(ticks[index], ticks[index - 1]);
        intervals[index - 1] = double(ticks[index] - ticks[index - 1]) * ms_per_tick;
    }
    return intervals;
}

SharedBuffer FramePool::buffer(std::uint64_t size, Memory memory) {
    Entry* best = nullptr;
    for (Entry& entry : entries_) {
        if (entry.buffer.use_count() != 1 || entry.memory != memory) continue;
        const std::uint64_t held = entry.buffer->size();
        if (held >= size && held / 2 <= size && (best == nullptr || held < best->buffer->size())) best = &entry;
    }
    if (best == nullptr) best = &entries_.emplace_back(std::make_shared<BufferResource>(device_, size, memory), memory);
    best->idle_trims = 0;
    return best->buffer;
}

SharedImage FramePool::image(const ImageDescription& description) {
    for (Entry& entry : entries_) {
        if (entry.image.use_count() == 1 && entry.image->description() == description) {
            entry.idle_trims = 0;
            return entry.image;
        }
    }
    return entries_.emplace_back(Entry{.image = std::make_shared<ImageResource>(device_, description)}).image;
}

std::shared_ptr<Timestamps> FramePool::timestamps(uint count) {
    for (Entry& entry : entries_) {
        if (entry.timestamps.use_count() == 1 && entry.timestamps->count() >= count) {
            entry.idle_trims = 0;
            return entry.timestamps;
        }
    }
    auto fresh = std::make_shared<Timestamps>(device_, std::bit_ceil(count));
    return entries_.emplace_back(Entry{.memory = Memory::download, .timestamps = std::move(fresh)}).timestamps;
}

void FramePool::trim() {
    // Frames in flight take turns with what the host touches, so each piece of that is lent only every few frames.
    constexpr uint host_patience = 6;
    for (Entry& entry : entries_) ++entry.idle_trims;
    std::erase_if(entries_, [](const Entry& entry) {
        return entry.idle_trims > (entry.memory == Memory::device ? 1 : host_patience);
    });
}

}  // namespace oriel::gpu

#include "gpu/frame_pool.h"

#include <bit>
#include <utility>

namespace oriel::gpu {

FramePool::~FramePool() {
    vkDestroyQueryPool(device_.handle(), queries_, nullptr);
}

SharedBuffer FramePool::buffer(std::uint64_t size, Memory memory) {
    Entry* best = nullptr;
    for (Entry& entry : entries_) {
        if (entry.buffer.use_count() != 1 || entry.memory != memory) continue;
        const std::uint64_t held = entry.buffer->size();
        if (held >= size && held / 2 <= size && (best == nullptr || held < best->buffer->size())) best = &entry;
    }
    if (best == nullptr) best = &entries_.emplace_back(std::make_shared<BufferResource>(device_, size, memory), memory);
    best->lent_lately = true;
    return best->buffer;
}

SharedImage FramePool::image(const ImageDescription& description) {
    for (Entry& entry : entries_) {
        if (entry.image.use_count() == 1 && entry.image->description() == description) {
            entry.lent_lately = true;
            return entry.image;
        }
    }
    return entries_.emplace_back(Entry{.image = std::make_shared<ImageResource>(device_, description)}).image;
}

VkQueryPool FramePool::timestamps(uint count) {
    if (count > query_count_) {
        vkDestroyQueryPool(device_.handle(), std::exchange(queries_, VK_NULL_HANDLE), nullptr);
        query_count_ = 0;
        const VkQueryPoolCreateInfo create{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                           .queryCount = std::bit_ceil(count)};
        check(vkCreateQueryPool(device_.handle(), &create, nullptr, &queries_), "create timestamp queries");
        query_count_ = create.queryCount;
    }
    return queries_;
}

void FramePool::trim() {
    std::erase_if(entries_, [](const Entry& entry) { return !entry.lent_lately; });
    for (Entry& entry : entries_) entry.lent_lately = false;
}

}  // namespace oriel::gpu

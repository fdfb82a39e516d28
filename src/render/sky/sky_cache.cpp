#include "render/sky/sky_cache.h"

#include <algorithm>

namespace oriel {

void SkyCache::begin_frame(const FrameInfo&) {
    constexpr std::uint64_t most_idle_frames = 64;
    ++frame_;
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.frame + most_idle_frames < frame_; });
    spares_.clear();
    for (const auto& [key, entry] : entries_) {
        if (entry.frame + 1 < frame_) spares_.emplace_back(entry.frame, key);
    }
    std::ranges::sort(spares_, std::greater());
}

SkyCache::Found SkyCache::find(gpu::Device& device, std::span<const std::byte> inputs,
                               const std::vector<gpu::ImageDescription>& shapes) {
    std::string key(reinterpret_cast<const char*>(inputs.data()), inputs.size());
    for (const gpu::ImageDescription& shape : shapes) key += ' ' + std::to_string(shape.size.x);
    if (const auto known = entries_.find(key); known != entries_.end()) {
        known->second.frame = frame_;
        return {known->second.images};
    }
    Entry entry{take_spare(shapes), frame_};
    for (size_t index = entry.images.size(); index < shapes.size(); ++index) {
        entry.images.push_back(std::make_shared<gpu::ImageResource>(device, shapes[index]));
    }
    return {(entries_[key] = std::move(entry)).images, true};
}

std::vector<gpu::SharedImage> SkyCache::take_spare(const std::vector<gpu::ImageDescription>& shapes) {
    for (size_t index = spares_.size(); index-- > 0;) {
        const auto spare = entries_.find(spares_[index].second);
        if (spare->second.frame == frame_ ||
            !std::ranges::equal(spare->second.images, shapes, {}, &gpu::ImageResource::description)) {
            continue;
        }
        spares_.erase(spares_.begin() + std::ptrdiff_t(index));
        return std::move(entries_.extract(spare).mapped().images);
    }
    return {};
}

}  // namespace oriel

#pragma once

#include <set>

#include "render/post/history.h"

namespace oriel {

/// The histories of a group's views in one real-time frame, in their order.
struct HistoryStep {
    std::vector<const PostHistory*> before;
    std::vector<PostHistory> after;
    gpu::FramePool* memory = nullptr;

    /// False in a still.
    explicit operator bool() const { return memory != nullptr; }
};

/// What earlier frames left, which a pass reaches through a table. Each is declared once, however many views share it.
class EarlierResources {
public:
    DeviceAddress add(gpu::Graph& graph, const gpu::SharedBuffer& buffer, std::uint64_t offset) {
        if (known_.insert(buffer.get()).second) buffers_.push_back(graph.import(buffer));
        return {buffer->address().value + offset};
    }
    uint add(gpu::Graph& graph, const gpu::SharedImage& image) {
        if (known_.insert(image.get()).second) images_.push_back(graph.import(image));
        return image->sampled_index();
    }
    void read(gpu::Pass& pass) const {
        for (const gpu::Buffer& buffer : buffers_) pass.read(buffer);
        for (const gpu::Image& image : images_) pass.sample(image);
    }

private:
    std::set<const void*> known_;
    std::vector<gpu::Buffer> buffers_;
    std::vector<gpu::Image> images_;
};

}  // namespace oriel

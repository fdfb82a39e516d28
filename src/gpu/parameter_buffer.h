// Where a pass finds parameters that do not fit in push constants.
#pragma once

#include "gpu/frame_pool.h"

namespace oriel::gpu {

/// The most bytes of parameters that a pass may have.
constexpr uint max_parameter_bytes = 768;

/// A device's one uniform buffer, and the descriptor set through which a shader sees a window of it. A GPU reads it
/// through the same cache as push constants, so it costs a shader no registers and no loads, as an address would.
class ParameterBuffer {
public:
    /// The number of its descriptor set, as in gpu/parameters.glsl.
    static constexpr uint set_number = 1;
    static constexpr uint capacity = 64 << 10;

    explicit ParameterBuffer(Device& device);
    ~ParameterBuffer();
    ParameterBuffer(const ParameterBuffer&) = delete;
    ParameterBuffer& operator=(const ParameterBuffer&) = delete;

    VkBuffer handle() const { return buffer_.handle(); }
    VkDescriptorSetLayout layout() const { return layout_; }
    VkDescriptorSet set() const { return set_; }

private:
    void destroy();

    VkDevice device_;
    BufferResource buffer_;
    VkDescriptorSetLayout layout_ = VK_NULL_HANDLE;
    VkDescriptorPool pool_ = VK_NULL_HANDLE;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
};

/// Brings the parameters of one graph's passes into the ParameterBuffer. It records a copy from host memory ahead of
/// the passes, and fills that memory as they are recorded. A graph that outgrows the buffer refills it between passes.
class ParameterWriter {
public:
    explicit ParameterWriter(FramePool& pool) : pool_(pool) {}

    /// Announces the parameters of a pass that may be recorded.
    void expect(uint bytes);
    /// Records the copy of as many of the expected parameters as the buffer holds. Call it before the first pass.
    void refill(VkCommandBuffer commands);
    /// Shows these bytes to the next dispatch or draw.
    void bind(VkCommandBuffer commands, VkPipelineBindPoint point, std::span<const std::byte> bytes);

    /// The host memory, which must be held until the device is done with the graph.
    std::vector<SharedBuffer> take_memory() { return std::move(staged_); }

private:
    FramePool& pool_;
    std::vector<SharedBuffer> staged_;
    std::uint64_t expected_ = 0;  // the bytes that are yet to be bound
    uint copied_ = 0;             // the bytes that the last refill copies
    uint used_ = 0;               // how many of those are bound
};

}  // namespace oriel::gpu

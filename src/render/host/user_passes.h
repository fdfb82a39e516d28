#pragma once

#include "render/core/persistent_state.h"
#include "render/core/view_group.h"
#include "render/core/views.h"
#include "render/host/pass_inputs.h"

namespace oriel {

/// The persistent buffers that the host's passes name.
class UserBuffers : public Persistent {
public:
    /// A new one is all zeros.
    const gpu::SharedBuffer& get(gpu::Device& device, const UserPass::Buffer& wanted);
    /// Drops those that no pass of the frame names.
    void begin_frame(const FrameInfo& frame) override;

private:
    std::map<std::string, gpu::SharedBuffer> buffers_;
};

/// Declares the host's passes for one group of views.
class UserPasses {
public:
    UserPasses(gpu::Graph& graph, UserBuffers& buffers, const ViewSet& views, const ViewGroup& group)
        : graph_(graph), buffers_(buffers), views_(views), group_(group) {}

    std::span<const UserPass> passes() const;

    void run_before_geometry() { run(UserPass::Point::before_geometry, {}, {}); }
    gpu::Image run_on_hdr(const gpu::Image& hdr, const UserInputs& inputs);
    gpu::Buffer run_on_display(gpu::Buffer display, const UserInputs& inputs) {
        return run(UserPass::Point::ldr, display, inputs);
    }

private:
    gpu::Buffer view_table();
    /// Returns the colour that the last of the passes leaves.
    gpu::Buffer run(UserPass::Point point, gpu::Buffer color, const UserInputs& inputs);

    gpu::Graph& graph_;
    UserBuffers& buffers_;
    const ViewSet& views_;
    const ViewGroup& group_;
    gpu::Buffer view_table_;
};

}  // namespace oriel

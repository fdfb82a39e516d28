// What the host's passes read of a frame, beside its colour.
#pragma once

#include <map>

#include "render/gbuffer/shade.h"
#include "render/host/user_pass.h"

namespace oriel {

struct ChosenLabels {
    gpu::Buffer ids;
    gpu::Buffer depth;
};

/// Buffers by pixel_index. Those that no pass reads may be absent.
struct UserInputs {
    gpu::Buffer depth;  // of the opaque surfaces
    gpu::Buffer surfaces;
    PerOutput<gpu::Buffer> labels;
    std::map<const UserPass*, ChosenLabels> chosen;
};

/// A UserSurface for each pixel.
gpu::Buffer unpack_surfaces(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const GBuffer& surface);

/// The scene with all but some objects hidden. `objects` is as UserPass::chosen_objects.
SceneHandles keep_only(gpu::Graph& graph, const SceneHandles& scene, std::span<const uvec3> objects);

}  // namespace oriel

#pragma once

#include "proxy/settings/post_settings.h"
#include "render/core/views.h"
#include "render/post/post_store.h"

namespace oriel {

/// Returns the display picture, with smoother edges if the settings ask for SMAA. It may be absent.
gpu::Buffer smooth_edges(gpu::Graph& graph, PostStore& store, const ViewSet& views, gpu::Buffer display,
                         const AntialiasingSettings& settings);

}  // namespace oriel

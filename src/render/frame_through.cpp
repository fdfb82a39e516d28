// The order of the passes that draw what is seen through.
#include "render/frame.h"
#include "render/translucency/translucency.h"

namespace oriel {

gpu::Image draw_through(gpu::Graph& graph, Queues& queues, const Frame& frame, const Seen& opaque, const Layers& layers,
                        const Lights& lights, const Screen& /*screen*/, const gpu::Image& hdr) {
    return blend_layers(graph, queues, frame.scene, frame.views, opaque.visible, layers, lights, hdr);
}

}  // namespace oriel

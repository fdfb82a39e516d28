#include "render/post/develop.h"

#include "render/post/post_data.h"
#include "shaders/develop.h"

namespace oriel {

Developed develop(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const RenderSettings&,
                  const FrameOutputs& outputs, Film&) {
    Developed result;
    if (outputs.display) result.display = graph.create_buffer("display", views.atlas_pixels() * 4);
    if (outputs.linear) result.linear = graph.create_buffer("linear", views.atlas_pixels() * sizeof(vec4));
    graph.compute("develop", shaders::develop, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        return DevelopParameters{.views = pass.read(table),
                                 .display = pass.write(result.display),
                                 .linear = pass.write(result.linear),
                                 .hdr = pass.sample(hdr)};
    });
    return result;
}

}  // namespace oriel

#include "render/lighting/lighting.h"

#include "render/lighting/lighting_data.h"
#include "shaders/light_surfaces.h"

namespace oriel {

gpu::Image light_surfaces(gpu::Graph& graph, Lighting&, const ViewSet& views, const Visibility& visible,
                          const GBuffer& surface, const RenderSettings&) {
    const gpu::Image hdr = graph.create_image("hdr", {VK_FORMAT_R16G16B16A16_SFLOAT, views.atlas});
    graph.compute("lighting", shaders::light_surfaces, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        return LightingParameters{.views = pass.read(table),
                                  .visibility = pass.read(visible.pixels),
                                  .gbuffer = surface.sample(pass),
                                  .target = pass.write(hdr)};
    });
    return hdr;
}

}  // namespace oriel

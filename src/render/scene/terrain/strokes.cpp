#include "render/scene/terrain/strokes.h"

#include "asset/terrain/terrain.h"
#include "render/scene/terrain/terrain_record_data.h"
#include "shaders/paint.h"

namespace oriel {

void Strokes::prepare(gpu::Graph& graph, gpu::Buffer materials) const {
    for (const auto& [texture, stroke] : waiting_) {
        const gpu::Image image = graph.import(texture);
        const GridRange reach = reach_of(stroke);
        const GridRange range{glm::max(reach.first, 0), glm::min(reach.last, ivec2(image.size()) - 1)};
        if (range.empty()) continue;
        graph.compute("paint", shaders::paint, gpu::Threads{uvec3(range.last - range.first + 1, 1)},
                      [=](gpu::Pass& pass) {
                          return PaintParameters{pass.modify(materials), stroke,           range.first, range.last,
                                                 pass.sample(image),     pass.write(image)};
                      });
    }
}

}  // namespace oriel

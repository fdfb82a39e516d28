#include "render/output/capture.h"

#include "render/output/capture_data.h"
#include "shaders/capture.h"

namespace oriel {

void capture(gpu::Graph& graph, const SceneHandles& scene, const ViewRow& view, gpu::Buffer linear,
             const gpu::SharedImage& texture, bool flips, gpu::Buffer overflow) {
    if (!overflow) overflow = graph.upload("capture", std::vector{0u});
    const gpu::Image image = graph.import(texture);
    for (uint level = 0; level < image.level_count; ++level) {
        const gpu::Image target = image.level(level);
        const gpu::Image above = level == 0 ? gpu::Image{} : image.level(level - 1);
        graph.compute(
            "capture", shaders::capture, gpu::Threads{uvec3(target.size(), 1)},
            [=, materials = scene.materials, first = view.first_pixel, pitch = view.row_pitch](gpu::Pass& pass) {
                return CaptureParameters{.linear = pass.read(linear),
                                         .materials = pass.modify(materials),
                                         .overflow = pass.read(overflow),
                                         .size = target.size(),
                                         .first_pixel = first,
                                         .row_pitch = pitch,
                                         .source = pass.sample(above),
                                         .target = pass.write(target),
                                         .level = level,
                                         .flips = flips};
            });
    }
}

}  // namespace oriel

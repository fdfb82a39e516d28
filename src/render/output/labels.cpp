#include "render/output/labels.h"

#include "render/output/view_rows.h"

#include "shaders/classes.h"
#include "shaders/labels.h"

namespace oriel {

static_assert(std::ranges::all_of(output_table,
                                  [](const OutputInfo& info) {
                                      return info.resampling == Resampling::color || info.channels <= 3;
                                  }),
              "labels.comp writes up to three channels");

gpu::Buffer draw_label(gpu::Graph& graph, Output output, const SceneHandles& scene, const ViewSet& views,
                       const Visibility& visible, const GBuffer& surface, gpu::Buffer water) {
    const OutputInfo& info = describe(output);
    const gpu::Buffer target = graph.create_buffer("label", views.atlas_pixels() * info.pixel_bytes());
    const auto words_per_pixel = uint(visible.pixels.size / (views.atlas_pixels() * sizeof(uint)));
    // Unless a label reads the GBuffer, the graph may drop the shading of materials.
    const GBuffer gbuffer = needs_material(info) ? surface : GBuffer{};
    const shaders::LabelsConstants constants{.label = uint(output),
                                             .with_water = bool(water),
                                             .channels = info.channels,
                                             .reads_gbuffer = needs_material(info),
                                             .scene_features = scene.features()};
    graph.compute(std::string(info.name), {shaders::labels, constants}, views.pixels(),
                  [=, table = views.table](gpu::Pass& pass) {
                      return LabelParameters{.scene = scene.read(pass),
                                             .views = pass.read(table),
                                             .visibility = pass.read(visible.pixels),
                                             .visible = pass.read(visible.clusters),
                                             .water = pass.read(water),
                                             .target = pass.write(target),
                                             .gbuffer = gbuffer.sample(pass),
                                             .words_per_pixel = words_per_pixel};
                  });
    return target;
}

ClassTables upload_classes(gpu::Graph& graph, const ViewGroup& group) {
    const auto [ranges, runs] = upload_view_rows(graph, group, &ViewExtras::classes);
    return {ranges, runs};
}

gpu::Buffer draw_classes(gpu::Graph& graph, const ViewSet& views, const ViewGroup& group, gpu::Buffer ids) {
    const gpu::Buffer target = graph.create_buffer("classes", ids.size);
    graph.compute("classes", shaders::classes, views.pixels(),
                  [=, table = views.table, classes = upload_classes(graph, group)](gpu::Pass& pass) {
                      return ClassParameters{pass.read(table), classes.read(pass), pass.read(ids), pass.write(target)};
                  });
    return target;
}

}  // namespace oriel

#include "render/output/scan.h"

#include <algorithm>

#include "render/output/labels.h"
#include "render/output/object_positions.h"
#include "render/output/scan_data.h"
#include "render/visibility/blocks.h"
#include "shaders/label_beams.h"
#include "shaders/trace_beams.h"

namespace oriel {
namespace {

gpu::Buffer trace_beams(gpu::Graph& graph, const RayTables& rays, const ViewSet& views, gpu::Buffer beams) {
    const gpu::Buffer hits = graph.create_buffer("beam hits", views.atlas_pixels() * sizeof(TracedHit));
    graph.compute("lidar.trace",
                  {rays.scene.with_graphs(shaders::trace_beams, GraphCode::masks),
                   shaders::TraceBeamsConstants{.ray_features = rays.features() | rays_find_labels,
                                                .scene_features = rays.scene.features()}},
                  all_blocks(graph.device(), views), [=](gpu::Pass& pass) {
                      return TraceBeamsParameters{rays.read(pass), pass.read(beams), pass.write(hits)};
                  });
    return hits;
}

}  // namespace

PerOutput<gpu::Buffer> scan(gpu::Graph& graph, const RayTables& rays, const ViewSet& views, const ViewGroup& group,
                            OutputSet outputs) {
    graph.begin_stage("visibility");
    const gpu::Buffer beams = graph.upload("lidar.beams", *group.beams);
    const gpu::Buffer hits = trace_beams(graph, rays, views, beams);

    graph.begin_stage("output");
    if (outputs.has(Output::classes)) outputs.add(Output::ids);
    PerOutput<gpu::Buffer> labels;
    bool with_materials = false;
    for (const OutputInfo& info : output_table) {
        if (!outputs.has(info.output) || info.output == Output::classes) continue;
        labels[info.output] = graph.create_buffer("label", views.atlas_pixels() * info.pixel_bytes());
        with_materials |= needs_material(info);
    }
    const SceneHandles& scene = rays.scene;
    const shaders::LabelBeamsConstants constants{
        .with_terrain = with_materials && std::ranges::count(scene.masters, terrain_master, &MasterInUse::master) > 0,
        .with_materials = with_materials,
        .with_object_positions = outputs.has(Output::object_position),
        .scene_features = scene.features()};
    const ObjectFrameTables objects =
        outputs.has(Output::object_position) ? upload_object_frames(graph, scene, group) : ObjectFrameTables{};
    graph.compute("lidar.label", {scene.with_graphs(shaders::label_beams, GraphCode::all), constants},
                  all_blocks(graph.device(), views), [=](gpu::Pass& pass) {
                      LabelBeamsParameters all{rays.read(pass), pass.read(beams), pass.read(hits), objects.read(pass)};
                      for (uint label = 0; label < output_count; ++label) {
                          all.labels[label] = pass.write(labels.values[label]).value;
                          all.channels[label] = labels.values[label] ? output_table[label].channels : 0;
                      }
                      return all;
                  });
    if (outputs.has(Output::classes)) labels[Output::classes] = draw_classes(graph, views, group, labels[Output::ids]);
    return labels;
}

}  // namespace oriel

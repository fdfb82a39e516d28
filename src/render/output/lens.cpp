#include "render/output/lens.h"

#include "render/output/object_positions.h"
#include "shaders/lens.h"

namespace oriel {
namespace {

static_assert(uint(Resampling::color) == resample_color && uint(Resampling::object) == resample_object &&
              uint(Resampling::surface) == resample_surface && uint(Resampling::depth) == resample_depth &&
              uint(Resampling::motion) == resample_motion && uint(Resampling::point) == resample_point &&
              uint(Resampling::direction) == resample_direction &&
              uint(Resampling::object_point) == resample_object_point);

/// The focal lengths and the principal point, from the picture's corner.
vec4 intrinsics_of(const uvec2& size, const dvec4& edges) {
    const dvec2 focal = dvec2(size) / dvec2(edges.y - edges.x, edges.w - edges.z);
    return {focal, dvec2(-edges.x, edges.w) * focal};
}

OutputBuffers distort(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const ViewGroup& group,
                      const LensSources& seen, const PerOutput<gpu::Buffer>& sources) {
    OutputBuffers result;
    std::vector<LensRow> rows;
    uint pixel_count = 0;
    for (uint view = 0; view < views.count(); view += group.faces) {
        const LensDistortion& lens = *group.extras[view]->distortion;
        result.places.push_back(group.members[view]);
        result.layouts.push_back({lens.size, pixel_count, lens.size.x});
        rows.push_back({.picture = result.layouts.back(),
                        .intrinsics = intrinsics_of(lens.size, lens.edges),
                        .previous_intrinsics = intrinsics_of(lens.size, lens.previous_edges.value_or(lens.edges)),
                        .source_intrinsics = intrinsics_of(lens.source_size, lens.source_edges),
                        .shape = lens.shape,
                        .faces = lens.faces});
        pixel_count += lens.size.x * lens.size.y;
        result.largest = glm::max(result.largest, lens.size);
    }
    const gpu::Buffer lenses = graph.upload("lenses", rows);
    for (const OutputInfo& info : output_table) {
        const gpu::Buffer source = sources[info.output];
        if (!source) continue;
        const gpu::Buffer target = graph.create_buffer("distorted", std::uint64_t{pixel_count} * info.pixel_bytes());
        const shaders::LensConstants constants{.resampling = uint(info.resampling),
                                               .words_per_pixel = uint(info.pixel_bytes() / sizeof(uint)),
                                               .with_water = bool(seen.water),
                                               .scene_features = scene.features()};
        const ObjectFrameTables objects = info.resampling == Resampling::object_point
                                              ? upload_object_frames(graph, scene, group)
                                              : ObjectFrameTables{};
        graph.compute("lens", {scene.with_graphs(shaders::lens, GraphCode::offsets), constants}, result.pixels(),
                      [=, table = views.table](gpu::Pass& pass) {
                          return LensParameters{.scene = scene.read(pass),
                                                .objects = objects.read(pass),
                                                .views = pass.read(table),
                                                .lenses = pass.read(lenses),
                                                .previous_views = pass.read(seen.previous_views),
                                                .previous = pass.read(scene.previous),
                                                .visibility = pass.read(seen.visible.pixels),
                                                .visible = pass.read(seen.visible.clusters),
                                                .water = pass.read(seen.water),
                                                .source = pass.read(source),
                                                .target = pass.write(target),
                                                .step = scene.step};
                      });
        result.buffers[info.output] = target;
    }
    return result;
}

}  // namespace

OutputBuffers apply_lenses(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const ViewGroup& group,
                           const LensSources& seen, PerOutput<gpu::Buffer> drawn, OutputSet wanted) {
    if (wanted.empty()) return {};
    for (const OutputInfo& info : output_table) {
        if (!wanted.has(info.output)) drawn[info.output] = {};
    }
    if (group.distorts) return distort(graph, scene, views, group, seen, drawn);
    OutputBuffers result{.places = group.members, .largest = views.largest, .buffers = drawn};
    for (const ViewRow& view : views.rows) result.layouts.push_back({view.size, view.first_pixel, view.row_pitch});
    return result;
}

}  // namespace oriel

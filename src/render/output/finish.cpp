#include "render/output/finish.h"

#include <map>

#include "shaders/classes.h"
#include "shaders/lens.h"

namespace oriel {
namespace {

/// The focal lengths and the principal point, from the picture's corner.
vec4 intrinsics_of(const uvec2& size, const dvec4& edges) {
    const dvec2 focal = dvec2(size) / dvec2(edges.y - edges.x, edges.w - edges.z);
    return {focal, dvec2(-edges.x, edges.w) * focal};
}

FinishedPictures distort(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const ViewGroup& group,
                         const Visibility& visible, gpu::Buffer water, const PerOutput<gpu::Buffer>& sources) {
    FinishedPictures result;
    std::vector<LensRow> rows;
    uint pixel_count = 0;
    for (const ViewExtras* extras : group.extras) {
        const LensDistortion& lens = *extras->distortion;
        result.layouts.push_back({lens.size, pixel_count, lens.size.x});
        rows.push_back({.picture = result.layouts.back(),
                        .intrinsics = intrinsics_of(lens.size, lens.edges),
                        .previous_intrinsics = intrinsics_of(lens.size, lens.previous_edges.value_or(lens.edges)),
                        .source_intrinsics = intrinsics_of(lens.source_size, lens.source_edges),
                        .radial = lens.radial,
                        .tangential = lens.tangential});
        pixel_count += lens.size.x * lens.size.y;
        result.largest = glm::max(result.largest, lens.size);
    }
    const gpu::Buffer lenses = graph.upload("lenses", rows);
    for (uint output = 0; output < sources.size(); ++output) {
        if (!sources[output]) continue;
        const gpu::Buffer target =
            graph.create_buffer("distorted", std::uint64_t{pixel_count} * output_words[output] * sizeof(uint));
        graph.compute("lens",
                      {scene.with_graphs(shaders::lens, GraphCode::offsets),
                       scene.specialize({output, output_words[output], bool(water)})},
                      result.pixels(), [=, table = views.table, source = sources[output]](gpu::Pass& pass) {
                          return LensParameters{.scene = scene.read(pass),
                                                .views = pass.read(table),
                                                .lenses = pass.read(lenses),
                                                .visibility = pass.read(visible.pixels),
                                                .visible = pass.read(visible.clusters),
                                                .water = pass.read(water),
                                                .source = pass.read(source),
                                                .target = pass.write(target)};
                      });
        result.buffers[output] = target;
    }
    return result;
}

gpu::Buffer draw_classes(gpu::Graph& graph, const ViewGroup& group, const FinishedPictures& pictures) {
    std::vector<uvec3> runs = {uvec3(0)};
    std::map<const void*, uvec2> worlds = {{nullptr, uvec2(0)}};
    std::vector<uvec2> ranges;
    for (const ViewExtras* extras : group.extras) {
        const auto [world, is_new] = worlds.try_emplace(extras->classes.get());
        if (is_new) {
            world->second = {runs.size(), runs.size() + extras->classes->size()};
            runs.insert(runs.end(), extras->classes->begin(), extras->classes->end());
        }
        ranges.push_back(world->second);
    }
    const gpu::Buffer ids = pictures.buffers[picture_ids];
    const gpu::Buffer target = graph.create_buffer("classes", ids.size);
    graph.compute("classes", shaders::classes, pictures.pixels(),
                  [=, layouts = graph.upload("layouts", pictures.layouts), all = graph.upload("classes.runs", runs),
                   own = graph.upload("classes.ranges", ranges)](gpu::Pass& pass) {
                      return ClassParameters{pass.read(layouts), pass.read(own), pass.read(all), pass.read(ids),
                                             pass.write(target)};
                  });
    return target;
}

}  // namespace

FinishedPictures finish_pictures(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                                 const ViewGroup& group, const FramePictures& drawn, const FrameOutputs& wanted) {
    FinishedPictures result{.largest = views.largest,
                            .buffers = {drawn.color.display, drawn.color.linear, drawn.labels.depth,
                                        drawn.labels.normal, drawn.labels.ids, drawn.motion}};
    for (uint output = 0; output < output_flags.size(); ++output) {
        if (!(wanted.*output_flags[output]) && !(output == picture_ids && wanted.classes)) result.buffers[output] = {};
    }
    if (std::ranges::none_of(result.buffers, &gpu::Buffer::operator bool)) return {};
    for (const View& view : views.rows) result.layouts.push_back({view.size, view.first_pixel, view.row_pitch});
    if (group.distorts) result = distort(graph, scene, views, group, drawn.visible, drawn.water_hits, result.buffers);
    if (wanted.classes) result.buffers[picture_classes] = draw_classes(graph, group, result);
    if (!wanted.ids) result.buffers[picture_ids] = {};
    return result;
}

}  // namespace oriel

#include "render/frame/ray_request.h"

#include <cstring>

#include "render/frame/sample_queue.h"
#include "render/ray/cast_rays.h"

namespace oriel {
namespace {

/// Bounds the device's memory, and how long a cancelled call goes on.
constexpr std::size_t rays_at_once = 1 << 23;

struct HitArray {
    Output output;
    std::uint64_t ray_bytes;
    gpu::Buffer CastHits::* buffer;
};
constexpr HitArray hit_arrays[] = {{Output::depth, sizeof(float), &CastHits::distances},
                                   {Output::normal, sizeof(vec3), &CastHits::normals},
                                   {Output::ids, sizeof(uint), &CastHits::ids}};

void cast_run(RendererState& state, const FrameRequest& request, std::size_t first, RenderedFrame& result) {
    const RenderSettings& settings = request.styles.empty() ? request.settings : request.styles.front().settings;
    gpu::Graph graph(state.pool, state.schedule(true));
    graph.begin_stage("update");
    const SceneHandles scene = state.scene.prepare(graph);
    const ViewSet views = upload_views(graph, request.views, request.views,
                                       {.view_flags = settings.labels.faint_surfaces ? view_labels_faint : 0},
                                       [&](WorldId world) { return scene.clocks->now(world); });
    graph.begin_stage("visibility");
    const CastHits hits = cast_rays(graph, state.rays().declare(graph, scene, views, request.views),
                                    request.rays.subspan(first, std::min(rays_at_once, request.rays.size() - first)));
    graph.begin_stage("output");
    std::vector<std::pair<gpu::Download, std::byte*>> downloads;
    for (const auto& [output, ray_bytes, buffer] : hit_arrays) {
        const BatchBlock& block = *result.blocks[output];
        if (block.target) {
            graph.copy("rays.read", hits.*buffer,
                       graph.import(block.target).slice(first * ray_bytes, (hits.*buffer).size));
        } else {
            downloads.emplace_back(graph.download("rays.read", hits.*buffer), block.data() + first * ray_bytes);
        }
    }
    add_timings(result.report, graph.execute());
    state.scene.sent();
    for (const auto& [download, target] : downloads)
        std::memcpy(target, download.read<std::byte>().data(), download.size);
}

}  // namespace

void serve_rays(RendererState& state, const FrameRequest& request, RenderedFrame& result) {
    prepare_rays(state, request.views, result.report);
    for (std::size_t first = 0; first < request.rays.size(); first += rays_at_once) {
        if (request.on_progress) request.on_progress(double(first) / double(request.rays.size()));
        cast_run(state, request, first, result);
    }
    result.report.gpu_memory_bytes = state.pool.device().memory_bytes();
}

}  // namespace oriel

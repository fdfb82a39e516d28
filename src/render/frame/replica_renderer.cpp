#include "render/frame/replica_renderer.h"

#include <cstring>

#include "base/error.h"
#include "gpu/stopwatch.h"
#include "render/output/cuda_block_pool.h"
#include "render/visibility/raster.h"

namespace oriel {
namespace {

/// Returns the milliseconds that it took, which are no work of the host's.
double await_cuda(const StepRequest& request) {
    const gpu::Stopwatch stopwatch;
    if (request.cuda != nullptr) request.cuda->await_start();
    return stopwatch.ms();
}

/// Copies each group's arrays into its blocks of the host's memory.
void copy_to_host(RendererState& renderer, std::span<const PerOutput<gpu::SharedBuffer>> arrays,
                  std::span<const BatchBlocks> blocks) {
    gpu::Graph graph(renderer.pool, renderer.schedule(false));
    std::vector<std::pair<gpu::Download, std::byte*>> downloads;
    for (std::size_t group = 0; group < arrays.size(); ++group) {
        for (const OutputInfo& info : output_table) {
            const BatchBlock* block = blocks[group][info.output].get();
            if (block == nullptr) continue;
            const gpu::Buffer source = graph.import(arrays[group][info.output]);
            if (block->target) {
                graph.copy("worlds.read", source, graph.import(block->target).slice(0, source.size));
            } else {
                downloads.emplace_back(graph.download("worlds.read", source), block->data());
            }
        }
    }
    graph.execute();
    for (const auto& [download, target] : downloads)
        std::memcpy(target, download.read<std::byte>().data(), download.size);
}

}  // namespace

ReplicaRenderer::Arrays ReplicaRenderer::arrays_for(gpu::Device& device, const StepRequest& request) {
    const ReplicaPlan& plan = replicas_.plan();
    Arrays arrays(plan.groups.size());
    scratch_.resize(request.blocks.empty() ? arrays.size() : 0);
    for (std::size_t group = 0; group < arrays.size(); ++group) {
        for (const OutputInfo& info : output_table) {
            if (!plan.groups[group].outputs.has(info.output)) continue;
            if (!request.blocks.empty()) {
                arrays[group][info.output] = request.blocks[group][info.output]->target;
                continue;
            }
            gpu::SharedBuffer& own = scratch_[group][info.output];
            if (!own)
                own = std::make_shared<gpu::BufferResource>(device,
                                                            plan.pixel_count(plan.groups[group]) * info.pixel_bytes());
            arrays[group][info.output] = own;
        }
    }
    return arrays;
}

void ReplicaRenderer::update(RendererState& renderer, const StepRequest& request, const Arrays& arrays) {
    if (request.cuda != nullptr) request.cuda->acquire();
    gpu::Graph graph(renderer.pool, renderer.schedule(false));
    replicas_.state().update(graph, request.updates, request.draws);
    recorded_.point_at(graph, arrays);
    graph.submit();
    replicas_.state().sent();
}

FrameReport ReplicaRenderer::draw_recorded(RendererState& renderer, const StepRequest& request,
                                           std::optional<gpu::Timeline::Burst>& burst) {
    double waited_ms = 0;
    for (uint redraws = 0;; ++redraws) {
        try {
            if (recorded_.is_current(renderer, request)) {
                recorded_.repeat();
            } else {
                burst.reset();
                waited_ms += await_cuda(request);
                recorded_.record(renderer, replicas_, request);
            }
            if (request.cuda != nullptr) request.cuda->release();
            burst.reset();
            gpu::Timeline& timeline = renderer.pool.device().timeline();
            if (renderer.pool.device().adapter().info.is_cpu || !timeline.poll(timeline.latest()))
                waited_ms += await_cuda(request);
            const bool is_whole = recorded_.is_whole(renderer);
            timeline.wait(timeline.latest());
            // CUDA's streams need not wait for the statistics.
            if (is_whole && request.cuda != nullptr) request.cuda->end();
            FrameReport report = recorded_.collect(renderer);
            report.redraws = redraws;
            report.cpu_ms = -waited_ms;
            if (is_whole) return report;
        } catch (const TooManyViews&) {
            if (!recorded_.split_further()) throw;
            renderer.capacities().discard();
        }
    }
}

RenderedFrame ReplicaRenderer::step(RendererState& renderer, BlockPool& block_pool, const StepRequest& request,
                                    const DrawBatch& draw) {
    const ReplicaPlan& plan = replicas_.plan();
    gpu::Device& device = renderer.pool.device();
    is_intact_ = false;
    const bool is_recorded = request.draws && !needs_read_back(renderer, request);
    const Arrays arrays = is_recorded ? arrays_for(device, request) : Arrays{};
    std::optional<gpu::Timeline::Burst> burst;
    if (is_recorded) burst.emplace(device.timeline());
    update(renderer, request, arrays);
    is_intact_ = true;

    RenderedFrame result;
    if (request.draws && request.blocks.empty()) {
        block_pool.begin_batch();
        for (const ReplicaPlan::Group& group : plan.groups)
            block_pool.fill(result.group_blocks.emplace_back(), group.outputs, plan.pixel_count(group));
    }
    if (is_recorded) {
        result.report = draw_recorded(renderer, request, burst);
        // The first step traces every probe, and later ones should not pay for a queue of that length.
        renderer.capacities().commit({.is_checked = true});
        if (request.blocks.empty()) copy_to_host(renderer, arrays, result.group_blocks);
    } else {
        const double waited_ms = await_cuda(request);
        if (request.draws)
            result.report = draw_read_back(renderer, replicas_, request,
                                           request.blocks.empty() ? result.group_blocks : request.blocks, draw);
        result.report.cpu_ms = -waited_ms;
        device.timeline().wait(request.cuda != nullptr ? request.cuda->release() : device.timeline().latest());
    }
    result.report.raster_mode = resolve_raster_mode(plan.style.settings.raster.mode, device.adapter().info);
    result.report.triangles_in_scene = renderer.scene.triangle_count(request.world);
    renderer.pool.trim();
    return result;
}

RenderedFrame ReplicaRenderers::step(RendererState& renderer, BlockPool& block_pool, const StepRequest& request,
                                     const DrawBatch& draw) {
    std::unique_ptr<ReplicaRenderer>& own = renderers_[request.world];
    if (request.is_first) own = std::make_unique<ReplicaRenderer>(renderer.pool.device(), request.plan);
    if (!own || !own->can_take(request))
        fail("these worlds have lost their state through an earlier error; make new ones");
    return own->step(renderer, block_pool, request, draw);
}

}  // namespace oriel

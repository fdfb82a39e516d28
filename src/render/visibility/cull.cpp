#include "render/visibility/cull.h"

#include "render/visibility/visibility_data.h"
#include "shaders/cull.h"

namespace oriel {
namespace {

uint threads_per_group(const gpu::Graph& graph) {
    return graph.device().adapter().subgroup_size * gpu::subgroups_per_group;
}

/// The queues of one dispatch; see CullParameters.
struct CullStep {
    std::string name;
    uint subject = 0;
    Queue tested;
    Queue deferred;
    Queue next_level;
    Queue clusters;
    bool fills_bins = false;
    uint source = from_queue;
};

/// See CullParameters::source_count.
uint count_of(const SceneHandles& scene, uint source) {
    if (source == from_replica) return scene.replica_instance_count;
    return source == from_scatter_cells ? scene.scatter_cell_count : scene.cell_count;
}

gpu::Workload workload(const gpu::Graph& graph, const CullInputs& inputs, const CullStep& step) {
    if (step.tested.header) return step.tested.dispatch();
    const uint threads = count_of(inputs.scene, step.source) *
                         (step.subject == cull_instances && step.source == from_cells ? cell_capacity : 1);
    const uint groups = divide_up(threads, threads_per_group(graph));
    return gpu::Groups{{std::min(groups, groups_per_row), divide_up(groups, groups_per_row), inputs.view_count}};
}

}  // namespace

bool is_crowded(const SceneHandles& scene) {
    constexpr uint few_cells = 64;
    return scene.cell_count > few_cells || scene.scatter;
}

CullQueues add_cull_queues(gpu::Graph& graph, Queues& queues, const std::string& phase, uint tree_depth) {
    const auto add = [&](const std::string& subject, uint usual_capacity) {
        return queues.add(phase + "." + subject, {.item_bytes = sizeof(CullItem),
                                                  .usual_capacity = usual_capacity,
                                                  .items_per_group = threads_per_group(graph) / siblings_per_item});
    };
    CullQueues result{.cells = add("cells", 1 << 12), .instances = add("instances", 1 << 15)};
    for (uint depth = 0; depth < tree_depth; ++depth) {
        result.nodes.push_back(add("nodes" + std::to_string(depth), 1 << 15));
    }
    result.clusters = add("clusters", 1 << 16);
    return result;
}

void cull(gpu::Graph& graph, const CullInputs& inputs, const CullPhase& phase) {
    const CullQueues& tested = phase.tested;
    const CullQueues& deferred = phase.deferred;
    const auto nodes = [](const CullQueues& queues, size_t depth) {
        return depth < queues.nodes.size() ? queues.nodes[depth] : Queue{};
    };

    std::vector<CullStep> steps;
    if (inputs.crowded) {
        steps.push_back({"cells", cull_cells, tested.cells, deferred.cells, tested.instances});
    }
    steps.push_back({"instances", cull_instances, tested.instances, deferred.instances, nodes(tested, 0),
                     tested.clusters, inputs.crowded});
    if (phase.occlusion != occlusion_late) {
        if (inputs.scene.replica_instance_count > 0) {
            CullStep own = steps.back();
            own.tested = {};
            own.source = from_replica;
            steps.push_back(std::move(own));
        }
        steps.front().tested = {};
        steps.front().source = from_cells;
        if (inputs.scene.scatter) steps.insert(steps.begin(), steps.front())->source = from_scatter_cells;
    }
    for (size_t depth = 0; depth < tested.nodes.size(); ++depth) {
        steps.push_back({"nodes" + std::to_string(depth), cull_nodes, nodes(tested, depth), nodes(deferred, depth),
                         nodes(tested, depth + 1), tested.clusters});
    }
    steps.push_back({"clusters", cull_clusters, tested.clusters, deferred.clusters, inputs.translucent, {}, true});

    for (const CullStep& step : steps) {
        std::array<Queue, cull_output_count> outputs{step.next_level, step.clusters};
        for (const ClusterBin& bin : phase.bins) {
            const uint destination = bin.tiny ? to_tiny_bin : bin.programmed ? to_programmed_bin : to_opaque_bin;
            if (step.fills_bins) outputs[destination] = bin.queue;
        }
        const auto parameters = [inputs, step, outputs](gpu::Pass& pass) {
            CullParameters result{.scene = inputs.scene.read(pass),
                                  .views = pass.read(inputs.views),
                                  .pyramid = pass.read(inputs.pyramid.texels),
                                  .pyramid_levels = pass.read(inputs.pyramid.levels),
                                  .stale = pass.read(inputs.stale_pages),
                                  .tested = step.tested.consume(pass),
                                  .deferred = step.deferred.append(pass),
                                  .source_count = count_of(inputs.scene, step.source),
                                  .error_pixels = inputs.error_pixels,
                                  .first_replica_instance = inputs.scene.first_replica_instance};
            for (uint i = 0; i < cull_output_count; ++i) result.outputs[i] = outputs[i].append(pass);
            return result;
        };
        const gpu::Kernel kernel(shaders::cull, shaders::CullConstants{.subject = step.subject,
                                                                       .occlusion = phase.occlusion,
                                                                       .source = step.source,
                                                                       .crowded = inputs.crowded,
                                                                       .test_bounds = inputs.test_bounds,
                                                                       .scene_features = inputs.scene.features()});
        graph.compute(phase.name + ".cull." + step.name, kernel, workload(graph, inputs, step), parameters);
    }
}

}  // namespace oriel

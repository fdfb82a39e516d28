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
    Queue first_output;
    Queue second_output;
};

gpu::Workload workload(const gpu::Graph& graph, const CullInputs& inputs, const CullPhase& phase,
                       const CullStep& step) {
    if (step.subject != cull_cells || phase.occlusion == occlusion_late) return step.tested.dispatch();
    const uint groups = divide_up(inputs.scene.cell_count, threads_per_group(graph));
    return gpu::Groups{{std::min(groups, groups_per_row), divide_up(groups, groups_per_row), inputs.view_count}};
}

}  // namespace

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
    const auto bin = [&](size_t index) { return index < phase.bins.size() ? phase.bins[index].queue : Queue{}; };

    std::vector<CullStep> steps{
        {"cells", cull_cells, phase.occlusion == occlusion_late ? tested.cells : Queue{}, deferred.cells,
         tested.instances},
        {"instances", cull_instances, tested.instances, deferred.instances, nodes(tested, 0), tested.clusters}};
    for (size_t depth = 0; depth < tested.nodes.size(); ++depth) {
        steps.push_back({"nodes" + std::to_string(depth), cull_nodes, nodes(tested, depth), nodes(deferred, depth),
                         nodes(tested, depth + 1), tested.clusters});
    }
    steps.push_back({"clusters", cull_clusters, tested.clusters, deferred.clusters, bin(0), bin(1)});

    for (const CullStep& step : steps) {
        graph.compute(phase.name + ".cull." + step.name, {shaders::cull, {step.subject, phase.occlusion}},
                      workload(graph, inputs, phase, step), [inputs, step](gpu::Pass& pass) {
                          return CullParameters{.scene = inputs.scene.read(pass),
                                                .views = pass.read(inputs.views),
                                                .pyramid = pass.read(inputs.pyramid.texels),
                                                .pyramid_levels = pass.read(inputs.pyramid.levels),
                                                .tested = step.tested.consume(pass),
                                                .deferred = step.deferred.append(pass),
                                                .first_output = step.first_output.append(pass),
                                                .second_output = step.second_output.append(pass),
                                                .cell_count = inputs.scene.cell_count,
                                                .test_bounds = inputs.test_bounds,
                                                .error_pixels = inputs.error_pixels};
                      });
    }
}

}  // namespace oriel

// The order of the passes that place replicas.
#include "render/frame/replicas.h"

#include "render/worlds/replica_trees.h"

namespace oriel {

Replicas::Replicas(gpu::Device& device, std::shared_ptr<const ReplicaPlan> plan)
    : plan_(std::move(plan)),
      state_(device, plan_->replica_count, moments() > 1),
      instances_(plan_->replica_count, plan_->anchor, moments() > 1, plan_->outputs.has(Output::object_position)),
      lighting_(plan_->replica_count, plan_->environments),
      cameras_(std::make_shared<gpu::BufferResource>(
          device, plan_->cameras.size() * plan_->replica_count * moments() * sizeof(PlacedCamera))) {}

void Replicas::arrange(RendererState& renderer, const StepRequest& request, bool with_trees) {
    RayScene* rays = with_trees || plan_->has_lidars() ? &renderer.rays() : nullptr;
    instances_.arrange(renderer.pool, renderer.schedule(false), renderer.scene, rays, *request.layout);
    lighting_.arrange(renderer.pool.device(), renderer.lighting, request.world, *request.layout);
}

Replicas::Downloads Replicas::place(gpu::Graph& graph, RendererState& renderer, const ReplicaLayout& layout,
                                    bool downloads_all, const Interval& interval) {
    graph.begin_stage("update");
    const SceneHandles scene = renderer.scene.prepare(graph);
    const auto [node_states, camera_states, environments] = state_.import(graph);
    const ReplicaState::Tables earlier = state_.import_earlier(graph);
    const gpu::Buffer counts = graph.import(state_.counts());
    const gpu::Buffer cameras = graph.import(cameras_);
    const NodeTables nodes{upload_nodes(graph, layout), node_states,          earlier[uint(StateTable::nodes)],
                           uint(layout.nodes.size()),   plan_->replica_count, interval};

    // A step that is drawn again is counted again.
    graph.fill("worlds.clear", counts.slice(offsetof(StepCounts, invalid_poses), sizeof(uint)), 0);
    const gpu::Buffer boxes = instances_.place(graph, scene, nodes);
    Downloads downloads{.lighting = lighting_.place(graph, nodes, environments, downloads_all)};
    const gpu::Buffer bounds = survey_replicas(graph, nodes, boxes, counts);
    place_cameras(graph, nodes, plan_->cameras,
                  {camera_states, earlier[uint(StateTable::cameras)], bounds, cameras, counts}, plan_->anchor,
                  layout.shared_bounds);
    if (const ReplicaBuffers* own = instances_.buffers(); own != nullptr && own->trees) {
        build_replica_trees(graph, scene, *own, plan_->replica_count, boxes, renderer.rays().shortcuts);
    }

    downloads.counts = graph.download("worlds.read", counts);
    if (!downloads_all) return downloads;
    downloads.cameras = graph.download("worlds.read", cameras);
    downloads.bounds = graph.download("worlds.read", bounds);
    if (boxes) downloads.boxes = graph.download("worlds.read", boxes);
    return downloads;
}

DeviceCameras Replicas::cameras_of(const ReplicaPlan::Group& group) const {
    return {cameras_,      uint(plan_->cameras.size()),  group.first, group.count,
            moments() > 1, lighting_.tables() != nullptr};
}

ReplicaViews::ReplicaViews(const StepRequest& step, const ReplicaPlan::Group& group, uint replica_count)
    : plan(*step.plan),
      outputs(group.outputs),
      extras(std::size_t{replica_count} * group.count,
             {.beams = group.beams, .classes = plan.classes, .object_frames = step.layout->object_frames}) {
    views.reserve(extras.size());
    for (uint replica = 0; replica < replica_count; ++replica) {
        for (const ReplicaCamera& camera : std::span(plan.cameras).subspan(group.first, group.count)) {
            ViewProxy& view = views.emplace_back(camera.view);
            view.world = step.world;
            view.replica = replica;
        }
    }
}

FrameRequest ReplicaViews::request() const {
    return {.views = views,
            .outputs = outputs,
            .extras = extras,
            .styles = {&plan.style, 1},
            .checked = true,
            .batch = BatchRequest{plan.working_bytes}};
}

}  // namespace oriel

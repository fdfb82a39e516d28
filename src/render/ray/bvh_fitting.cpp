#include "render/ray/bvh_fitting.h"

#include "render/core/views.h"
#include "shaders/gather_triangles.h"
#include "shaders/place_instances.h"
#include "shaders/refit_nodes.h"

namespace oriel {

gpu::Groups bvh_groups(uint items) {
    const uint groups = divide_up(items, bvh_group_size);
    return {{std::min(groups, bvh_groups_per_row), divide_up(groups, bvh_groups_per_row), 1}};
}

ViewRow anchor_row(const dvec3& anchor, float time) {
    ViewRow row = make_view_row({.size = uvec2(1), .eye = anchor});
    row.time = time;
    return row;
}

void BvhFitter::run(const char* name, const gpu::Kernel& kernel, gpu::Buffer jobs, std::span<const uvec2> ranges,
                    gpu::Buffer boxes) {
    std::vector<JobRun> runs;
    uint threads = 0;
    for (const uvec2& range : ranges) {
        runs.push_back({threads, range.x});
        threads += range.y - range.x;
    }
    if (threads == 0) return;
    graph_.compute(name, kernel, bvh_groups(threads * tree_count_),
                   [=, scene = scene_, views = views_, trees = trees_, table = graph_.upload("rays.runs", runs),
                    count = uint(runs.size()), tree_count = tree_count_, tree_bytes = tree_bytes_](gpu::Pass& pass) {
                       return BvhFitParameters{.scene = scene.read(pass),
                                               .views = pass.read(views),
                                               .jobs = pass.read(jobs),
                                               .runs = pass.read(table),
                                               .boxes = pass.modify(boxes),
                                               .trees = pass.modify(trees),
                                               .job_count = count,
                                               .thread_count = threads * tree_count,
                                               .tree_bytes = tree_bytes,
                                               .threads_per_tree = threads};
                   });
}

void BvhFitter::fit(std::span<const BvhFit> fits, const char* leaves_name, const gpu::Kernel& leaves_kernel,
                    gpu::Buffer boxes) {
    if (fits.empty()) return;
    std::vector<BvhJob> rows;
    std::vector<uvec2> ranges;
    for (const BvhFit& each : fits) {
        rows.emplace_back(each.job).leaf_count = each.leaf_count;
        ranges.emplace_back(0, each.leaf_count);
    }
    const gpu::Buffer jobs = graph_.upload("rays.jobs", rows);
    run(leaves_name, leaves_kernel, jobs, ranges, boxes);
    for (uint level = max_bvh_levels; level-- > 0;) {
        std::ranges::transform(fits, ranges.begin(), [&](const BvhFit& each) {
            return level + 1 < each.levels.size() ? uvec2(each.levels[level], each.levels[level + 1]) : uvec2(0);
        });
        run("rays.refit", {shaders::refit_nodes, shaders::RefitNodesConstants{.holds_instances = bool(boxes)}}, jobs,
            ranges, boxes);
    }
}

void BvhFitter::fit_meshes(std::span<const BvhFit> fits) {
    const bool displaces =
        std::ranges::any_of(fits, [](const BvhFit& each) { return each.job.instance != no_instance; });
    const gpu::Shader& plain = shaders::gather_triangles;
    fit(fits, "rays.triangles",
        {displaces ? scene_.with_graphs(plain, GraphCode::offsets) : plain,
         shaders::GatherTrianglesConstants{.scene_features = scene_.features()}},
        {});
}

gpu::Buffer BvhFitter::fit_worlds(std::vector<BvhFit> fits) {
    uint count = 0;
    for (BvhFit& each : fits) each.job.first_box = std::exchange(count, count + each.leaf_count);
    const gpu::Buffer boxes =
        graph_.create_buffer("instance boxes", std::uint64_t{count} * tree_count_ * sizeof(InstanceBox));
    fit(fits, "rays.instances",
        {shaders::place_instances, shaders::PlaceInstancesConstants{.scene_features = scene_.features()}}, boxes);
    return boxes;
}

gpu::Download BvhFitter::measure(gpu::Uploader& uploader, std::span<const BvhInstanceSource> sources, uint view) {
    const auto list = std::make_shared<gpu::BufferResource>(graph_.device(), sources.size_bytes());
    uploader.upload(list, 0, std::as_bytes(sources));
    graph_.import(list);  // which keeps it until the graph has been submitted
    const BvhFit fit{{.sources = list->address().value, .view = view}, uint(sources.size())};
    return graph_.download("rays.boxes.read", fit_worlds({fit}));
}

void BvhFitter::fit_replicas(BvhFit first, uint count, uint tree_bytes) {
    BvhFitter repeating = *this;
    repeating.tree_count_ = count;
    repeating.tree_bytes_ = tree_bytes;
    repeating.fit_worlds({first});
}

}  // namespace oriel

#include "render/ray/ray_scene.h"

#include <set>

#include "base/error.h"
#include "base/parallel.h"

namespace oriel {
namespace {

/// In all the trees that are made for one group of views, unless that is only one.
constexpr std::size_t most_listed_instances = 16 << 20;
/// A world's tree outlives so many frames that do not need it.
constexpr uint most_idle_frames = 64;

}  // namespace

uint RayTables::features() const {
    const auto is_masked = [](const MasterInUse& use) { return (use.flags & instance_masked) != 0; };
    return (std::ranges::any_of(scene.masters, is_masked) ? rays_meet_masks : 0) |
           (is_on_cpu ? rays_take_a_lane_each : 0) | (second_trees ? rays_walk_two_trees : 0);
}

uint RayTables::shadow_features() const {
    return features() | (scene.any_translucent ? rays_are_tinted : 0) | (hulls ? rays_have_hulls : 0) |
           (has_soft_sun ? rays_have_soft_sun : 0) | (checks_maps ? rays_check_maps : 0) |
           (checks_maps && has_props_in_first_tree ? rays_find_props_in_first_tree : 0) |
           (knows_bounds ? rays_know_bounds : 0) | deferred_lamps << deferred_lamps_shift |
           mapped_suns << mapped_suns_shift;
}

RayScene::RayScene(gpu::FramePool& pool, GpuScene& scene, gpu::Schedule schedule)
    : pool_(pool),
      scene_(scene),
      schedule_(schedule),
      uploader_(pool.device()),
      token_(std::make_shared<gpu::BufferResource>(pool.device(), sizeof(uint))),
      meshes_(pool.device(), uploader_, scene.meshes()) {}

void RayScene::run(const std::function<void(gpu::Graph&, const SceneHandles&)>& declare) {
    gpu::Graph graph(pool_, schedule_);
    graph.begin_stage("update");
    declare(graph, scene_.prepare(graph));
    uploader_.flush();
    gpu::Flight flight = graph.submit();
    scene_.sent();
    pool_.device().timeline().wait(flight.ticket);
    reports_.push_back(flight.report());
}

RayScene::Key RayScene::key_of(const ViewProxy& view, RayReach reach) {
    if (reach == RayReach::props) return {view.world};
    if (!scene_.scatter().has_any(view.world)) return {view.world, view.cut};
    return {view.world, view.cut, std::array{view.eye.x, view.eye.y, view.eye.z}};
}

std::vector<RayScene::Stale> RayScene::find_stale(std::span<const ViewProxy> views, RayReach reach) {
    std::vector<Stale> stale;
    std::set<Key> wanted;
    for (const ViewProxy& view : views) {
        const Key key = key_of(view, reach);
        if (!wanted.insert(key).second) continue;
        Entry& entry = worlds_[key];
        entry.idle_frames = 0;
        const WorldBvh::Revision revision{scene_.instances().revision(view.world), scene_.materials().revision(),
                                          key.eye ? scene_.scatter().revision() : 0, scene_.clocks().now(view.world)};
        if (!entry.tree.is_current(revision)) stale.push_back({entry.tree, view, revision});
    }
    // The trees of single views are large, and are seldom wanted again.
    revision_ += stale.size() + std::erase_if(worlds_, [&](const auto& entry) {
                     return (entry.first.cut != 0 || entry.first.eye) && !wanted.contains(entry.first);
                 });
    return stale;
}

std::vector<std::pair<uint, MeshId>> RayScene::select_scatter(const ViewProxy& view) {
    std::optional<ScatterSelection> selection;
    run([&](gpu::Graph& graph, const SceneHandles& scene) {
        selection.emplace(graph, scene, scene_.scatter(), view, false);
    });
    return selection ? selection->members() : std::vector<std::pair<uint, MeshId>>{};
}

/// Fits the meshes, reads back the boxes of the instances whose trees have no shape, and shapes those.
void RayScene::shape(std::span<const Stale> stale, const std::vector<ViewRow>& anchors,
                     std::span<const BvhFit> mesh_fits) {
    std::vector<BvhInstanceSource> sources;
    std::vector<BvhFit> fits;
    std::vector<std::size_t> starts;
    for (uint view = 0; view < stale.size(); ++view) {
        if (!stale[view].tree.needs_shape()) continue;
        const std::span<const BvhInstanceSource> own = stale[view].tree.sources();
        fits.push_back({{.view = view}, uint(own.size())});
        starts.push_back(sources.size());
        sources.insert(sources.end(), own.begin(), own.end());
    }
    if (fits.empty() && mesh_fits.empty()) return;
    gpu::SharedBuffer list;
    if (!fits.empty()) {
        list = std::make_shared<gpu::BufferResource>(pool_.device(), std::span(sources).size_bytes());
        uploader_.upload(list, 0, std::as_bytes(std::span(sources)));
    }
    for (std::size_t index = 0; index < fits.size(); ++index) {
        fits[index].job.sources = list->address().value + starts[index] * sizeof(BvhInstanceSource);
    }
    gpu::Download boxes;
    run([&](gpu::Graph& graph, const SceneHandles& scene) {
        BvhFitter fitter(graph, scene, graph.import(token_), anchors);
        fitter.fit_meshes(mesh_fits);
        if (!fits.empty()) boxes = graph.download("rays.boxes.read", fitter.fit_worlds(fits));
    });

    std::vector<BvhTopology> shapes(fits.size());
    parallel_for(fits.size(), [&](std::size_t index) {
        shapes[index] = WorldBvh::shape_for(boxes.read<InstanceBox>().subspan(starts[index], fits[index].leaf_count));
    });
    for (std::size_t index = 0; index < fits.size(); ++index) {
        stale[fits[index].job.view].tree.set_shape(pool_.device(), uploader_, shapes[index]);
    }
}

std::vector<gpu::GraphReport> RayScene::update(std::span<const ViewProxy> views, RayReach reach) {
    reports_.clear();
    run([](gpu::Graph&, const SceneHandles&) {});  // which counts the scene's changes
    is_updating_ = true;
    const std::vector<Stale> stale = find_stale(views, reach);
    std::vector<ViewRow> anchors;
    std::vector<BvhFit> mesh_fits;
    std::size_t listed = 0;
    for (const Stale& each : stale) {
        if (listed > most_listed_instances) {
            fail_for_size("the rays of {} views would meet over {} instances; draw fewer at once", views.size(),
                          most_listed_instances);
        }
        if (each.tree.may_have_other_members(each.revision)) {
            const Key key = key_of(each.view, reach);
            const std::vector<InstanceStore::Shown> shown = scene_.instances().shown_in(key.world, key.cut);
            const auto scattered = key.eye ? select_scatter(each.view) : std::vector<std::pair<uint, MeshId>>{};
            each.tree.set_members(list_members(shown, scattered, scene_.meshes()), meshes_);
        }
        listed += each.tree.sources().size();
        const Box& bounds = each.view.world_bounds;
        const dvec3 anchor = each.revision.scatter != 0 || bounds.empty() ? each.view.eye : anchor_within(bounds);
        if (each.tree.has_grown_poor(each.revision)) each.tree.drop_shape();
        each.tree.refresh(each.revision, anchor, uint(anchors.size()), meshes_, mesh_fits);
        anchors.push_back(anchor_row(each.tree.anchor(), each.revision.time));
    }
    shape(stale, anchors, mesh_fits);

    std::vector<BvhFit> fits;
    for (uint view = 0; view < stale.size(); ++view) {
        if (const std::optional<BvhFit> fit = stale[view].tree.fit(view)) fits.push_back(*fit);
    }
    if (!fits.empty()) {
        run([&](gpu::Graph& graph, const SceneHandles& scene) {
            BvhFitter(graph, scene, graph.import(token_), anchors).fit_worlds(fits);
        });
    }
    is_updating_ = false;
    return std::move(reports_);
}

RayScene::LiveWorld* RayScene::find_live(const ViewProxy& view, RayReach reach) {
    const auto [first, end] = live_worlds_.equal_range(view.world);
    const auto found = std::find_if(first, end, [&](const auto& entry) {
        return entry.second.idle_frames == 0 && entry.second.reach == reach &&
               entry.second.eye.value_or(view.eye) == view.eye;
    });
    return found != end ? &found->second : nullptr;
}

std::vector<gpu::Flight> RayScene::update_live(std::span<const ViewProxy> views, RayReach reach) {
    struct Job {
        LiveBvh* tree;
        LiveBvh::Share share;
        const ViewProxy* view;
    };
    const InstanceStore::Census census = scene_.instances().census();
    std::vector<Job> jobs;
    for (const ViewProxy& view : views) {
        if (find_live(view, reach) != nullptr) continue;
        const auto [first, end] = live_worlds_.equal_range(view.world);
        auto unclaimed = std::find_if(
            first, end, [&](const auto& entry) { return entry.second.idle_frames > 0 && entry.second.reach == reach; });
        LiveWorld& world =
            (unclaimed != end ? unclaimed : live_worlds_.emplace(view.world, LiveWorld{.reach = reach}))->second;
        const bool has_landscape = reach == RayReach::everything;
        world.idle_frames = 0;
        world.eye = has_landscape && scene_.scatter().has_any(view.world) ? std::optional(view.eye) : std::nullopt;
        jobs.push_back(
            {&world.trees[0], {.terrain = has_landscape && census.terrain > 0, .others = !census.is_crowded()}, &view});
        jobs.push_back(
            {&world.trees[1], {.others = census.is_crowded(), .scatter = has_landscape, .may_lag = true}, &view});
    }

    is_updating_ = true;
    std::vector<gpu::Flight> flights;
    while (!jobs.empty()) {
        gpu::Graph graph(pool_, schedule_ == gpu::Schedule::timed ? gpu::Schedule::overlapped : schedule_);
        graph.begin_stage("update");
        const SceneHandles scene = scene_.prepare(graph);
        std::vector<Job> unfinished;
        for (const Job& job : jobs) {
            const uint replacements = job.tree->replacement_count();
            if (!job.tree->advance({graph, scene, scene_, meshes_, uploader_, graph.import(token_), *job.view},
                                   job.share))
                unfinished.push_back(job);
            revision_ += job.tree->replacement_count() - replacements;
        }
        uploader_.flush();
        flights.push_back(graph.submit());
        scene_.sent();
        for (const Job& job : jobs) job.tree->submitted(flights.back().ticket);
        jobs = std::move(unfinished);
    }
    is_updating_ = false;
    return flights;
}

RayTables RayScene::declare_live(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                                 std::span<const ViewProxy> proxies, RayReach reach) {
    const auto has_second = [&](const ViewProxy& view) { return !find_live(view, reach)->trees[1].is_empty(); };
    const bool has_two_trees = std::ranges::any_of(proxies, has_second);
    std::vector<RayWorld> rows;
    for (const ViewProxy& view : proxies) {
        for (const LiveBvh& tree : std::span(find_live(view, reach)->trees).first(has_two_trees ? 2 : 1))
            rows.push_back(tree.row());
    }
    const gpu::Buffer trees = graph.import(token_);
    return {.scene = scene,
            .views = views.table,
            .worlds = graph.upload("rays.worlds", rows),
            .trees = trees,
            .second_trees = has_two_trees ? trees : gpu::Buffer{},
            .has_props_in_first_tree = has_two_trees && !scene_.instances().census().is_crowded(),
            .is_on_cpu = graph.device().adapter().info.is_cpu};
}

std::vector<std::shared_ptr<MeshBvh>> RayScene::require(std::span<const MeshId> meshes) {
    std::vector<MeshList> lists;
    lists.reserve(meshes.size());
    for (const MeshId mesh : meshes) lists.push_back({mesh});
    is_updating_ = true;
    std::vector<std::shared_ptr<MeshBvh>> trees = meshes_.require(lists);
    std::vector<BvhFit> fits;
    for (const std::shared_ptr<MeshBvh>& tree : trees) {
        if (tree) meshes_.refresh(*tree, fits);
    }
    shape({}, {anchor_row(dvec3(0), 0)}, fits);
    is_updating_ = false;
    return trees;
}

RayTables RayScene::declare(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                            std::span<const ViewProxy> proxies, RayReach reach) {
    std::vector<RayWorld> rows;
    rows.reserve(proxies.size());
    const ReplicaBuffers* replicas = scene_.replicas;
    const bool has_hulls = shortcuts.maps && replicas != nullptr && replicas->hulls;
    for (const ViewProxy& view : proxies) {
        const WorldBvh& tree = worlds_.at(key_of(view, reach)).tree;
        rows.push_back(tree.row());
        if (shortcuts.bounds) {
            rows.back().bounds[0] = vec4(shortcuts.bounds->min - tree.anchor(), 0);
            rows.back().bounds[1] = vec4(shortcuts.bounds->max - tree.anchor(), 0);
        }
        if (shortcuts.maps) rows.back().shortcut = shortcuts.maps->address().value;
        if (replicas == nullptr) continue;
        const SplitPosition anchor(replicas->anchor);
        rows.push_back({.anchor_high = anchor.high,
                        .anchor_low = anchor.low,
                        .root = replicas->trees->address().value + std::uint64_t{view.replica} * replicas->tree_bytes,
                        .shortcut = has_hulls ? replicas->hulls->address().value +
                                                    sizeof(SunHulls) * most_mapped_suns * view.replica
                                              : 0});
    }
    return {.scene = scene,
            .views = views.table,
            .worlds = graph.upload("rays.worlds", rows),
            .trees = graph.import(token_),
            .second_trees = replicas != nullptr ? graph.import(replicas->trees) : gpu::Buffer{},
            .sun_maps = shortcuts.maps ? graph.import(shortcuts.maps) : gpu::Buffer{},
            .hulls = has_hulls ? graph.import(replicas->hulls) : gpu::Buffer{},
            .mapped_suns = shortcuts.count,
            .has_soft_sun = shortcuts.is_soft,
            .deferred_lamps = shortcuts.deferred_lamps,
            .knows_bounds = shortcuts.bounds.has_value(),
            .can_defer = shortcuts.is_complete,
            .is_on_cpu = graph.device().adapter().info.is_cpu};
}

void RayScene::commit(const FrameInfo&) {
    std::erase_if(worlds_, [](auto& entry) { return ++entry.second.idle_frames > most_idle_frames; });
    std::erase_if(live_worlds_, [](auto& entry) { return ++entry.second.idle_frames > most_idle_frames; });
    meshes_.sweep();
    uploader_.flush();  // which lets go of idle staging memory
}

void RayScene::discard() {
    live_worlds_.clear();
    if (!std::exchange(is_updating_, false)) return;
    worlds_.clear();
    meshes_.clear();
}

void RayScene::forget(WorldId world) {
    live_worlds_.erase(world);
    std::erase_if(worlds_, [&](const auto& entry) { return entry.first.world == world; });
}

}  // namespace oriel

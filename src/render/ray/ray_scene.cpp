#include "render/ray/ray_scene.h"

#include <bit>
#include <set>

#include "base/error.h"
#include "base/parallel.h"
#include "shaders/select_scatter.h"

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
           (is_on_cpu ? rays_take_a_lane_each : 0) | (replica_trees ? rays_meet_replicas : 0) |
           (sun_map ? rays_have_sun_map : 0) | (hulls ? rays_have_hulls : 0);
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

RayScene::Key RayScene::key_of(const ViewProxy& view) {
    if (!scene_.scatter().has_any(view.world)) return {view.world, view.cut};
    return {view.world, view.cut, std::array{view.eye.x, view.eye.y, view.eye.z}};
}

std::vector<RayScene::Stale> RayScene::find_stale(std::span<const ViewProxy> views) {
    std::vector<Stale> stale;
    std::set<Key> wanted;
    for (const ViewProxy& view : views) {
        const Key key = key_of(view);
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
    const std::vector<std::pair<uint, MeshId>> cells = scene_.scatter().cells_of(view.world);
    if (cells.empty()) return {};
    std::vector<uint> rows(cells.size());
    std::ranges::transform(cells, rows.begin(), &std::pair<uint, MeshId>::first);
    gpu::Download chosen;
    run([&](gpu::Graph& graph, const SceneHandles& scene) {
        const gpu::Buffer choices = graph.create_buffer("scatter choices", rows.size() * sizeof(std::uint64_t));
        graph.compute("rays.scatter",
                      {shaders::select_scatter, shaders::SelectScatterConstants{.scene_features = scene.features()}},
                      bvh_groups(uint(rows.size())),
                      [=, eye = graph.upload("rays.anchors", std::vector{anchor_row(view.eye, 0)}),
                       table = graph.upload("rays.cells", rows), count = uint(rows.size())](gpu::Pass& pass) {
                          return SelectScatterParameters{scene.read(pass), pass.read(eye), pass.read(table),
                                                         pass.write(choices), count};
                      });
        chosen = graph.download("rays.scatter.read", choices);
    });
    std::vector<std::pair<uint, MeshId>> members;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const auto [row, mesh] = cells[index];
        for (std::uint64_t left = chosen.read<std::uint64_t>()[index]; left != 0; left &= left - 1) {
            members.emplace_back(scatter_bit | (row * cell_capacity + uint(std::countr_zero(left))), mesh);
        }
    }
    return members;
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

std::vector<gpu::GraphReport> RayScene::update(std::span<const ViewProxy> views) {
    reports_.clear();
    run([](gpu::Graph&, const SceneHandles&) {});  // which counts the scene's changes
    is_updating_ = true;
    const std::vector<Stale> stale = find_stale(views);
    std::vector<ViewRow> anchors;
    std::vector<BvhFit> mesh_fits;
    std::size_t listed = 0;
    for (const Stale& each : stale) {
        if (listed > most_listed_instances) {
            fail_for_size("the rays of {} views would meet over {} instances; draw fewer at once", views.size(),
                          most_listed_instances);
        }
        if (each.tree.may_have_other_members(each.revision)) {
            const std::vector<InstanceStore::Shown> shown = scene_.instances().shown_in(each.view.world, each.view.cut);
            each.tree.set_members(list_members(shown, select_scatter(each.view), scene_.meshes()), meshes_);
        }
        listed += each.tree.sources().size();
        const Box& bounds = each.view.world_bounds;
        const dvec3 anchor = each.revision.scatter != 0 || bounds.empty() ? each.view.eye : anchor_within(bounds);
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
                            std::span<const ViewProxy> proxies) {
    std::vector<RayWorld> rows;
    rows.reserve(proxies.size());
    const ReplicaBuffers* replicas = scene_.replicas;
    const bool has_hulls = sun.map && replicas != nullptr && replicas->hulls;
    for (const ViewProxy& view : proxies) {
        rows.push_back(worlds_.at(key_of(view)).tree.row());
        if (sun.map) rows.back().shortcut = sun.map->address().value;
        if (replicas == nullptr) continue;
        const SplitPosition anchor(replicas->anchor);
        rows.push_back(
            {.anchor_high = anchor.high,
             .anchor_low = anchor.low,
             .root = replicas->trees->address().value + std::uint64_t{view.replica} * replicas->tree_bytes,
             .shortcut = has_hulls ? replicas->hulls->address().value + sizeof(SunHulls) * view.replica : 0});
    }
    return {scene,
            views.table,
            graph.upload("rays.worlds", rows),
            graph.import(token_),
            replicas != nullptr ? graph.import(replicas->trees) : gpu::Buffer{},
            sun.map ? graph.import(sun.map) : gpu::Buffer{},
            has_hulls ? graph.import(replicas->hulls) : gpu::Buffer{},
            sun.map && sun.casts_alone,
            graph.device().adapter().info.is_cpu};
}

void RayScene::commit(const FrameInfo&) {
    std::erase_if(worlds_, [](auto& entry) { return ++entry.second.idle_frames > most_idle_frames; });
    meshes_.sweep();
    uploader_.flush();  // which lets go of idle staging memory
}

void RayScene::discard() {
    if (!std::exchange(is_updating_, false)) return;
    worlds_.clear();
    meshes_.clear();
}

void RayScene::forget(WorldId world) {
    std::erase_if(worlds_, [&](const auto& entry) { return entry.first.world == world; });
}

}  // namespace oriel

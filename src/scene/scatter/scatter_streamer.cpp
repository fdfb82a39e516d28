// Keeps the cells near the views on a renderer. A frame in which nothing changes, and no eye crosses a line of a grid
// eight times as fine as the cells, looks at no cell.
#include <algorithm>
#include <utility>

#include "asset/input_limits.h"
#include "scene/query/maps/ground_watch.h"
#include "scene/scatter/placement.h"
#include "scene/scatter/sent_batches.h"

namespace oriel::scene {
namespace {

// In cells.
constexpr double spot_size = 0.125;    // eyes count as anywhere within such a square
constexpr double lead = 0.25;          // real-time frames want cells this much early
constexpr double hysteresis = 0.5;     // and keep them this much longer
constexpr std::size_t max_jobs = 128;  // made or being made, but not yet sent

struct ByColumn {
    bool operator()(const GridPlace& a, const GridPlace& b) const { return std::tie(a.x, a.y) < std::tie(b.x, b.y); }
};

double gap_between(const Area& a, const Area& b) {
    return glm::length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0));
}

class ScatterStreamer : public Streamer {
public:
    ScatterStreamer(WorldId world, Channel& channel) : batches_(world, channel) {}

    void update(World& world, uint entity, StreamingStep& step, std::vector<Box>& disturbed) override {
        follow_rules(world, entity, step.waits);
        follow_ground(world);
        follow_views(step);
        if (step.waits) make_all(world);
        send_ready(world, step);
        remove_replaced();
        step.pending += uint(queue_.size());
        batches_.finish(world.time(), disturbed);
    }

    void remove() override {
        for (auto& [place, cell] : cells_) batches_.remove(cell.sent);
        for (std::optional<SentBatches::Batch>& batch : replaced_) batches_.remove(batch);
        cells_.clear();
        queue_.clear();
        batches_.remove_genera();
    }

private:
    using CellJob = Job<ScatterBatch>;

    struct Cell {
        std::optional<SentBatches::Batch> sent;
        std::shared_ptr<CellJob> job;
        bool stale = true;    // neither of those is up to date
        double distance = 0;  // from the nearest eye

        bool is_pending() const { return stale || job != nullptr; }
        float urgency() const { return float(1 / (1 + distance)); }
        void discard() {
            job.reset();
            stale = true;
        }
    };
    using Cells = std::map<GridPlace, Cell, ByColumn>;

    /// A still has the best cells, since they decide how positions round. Otherwise, any will do that are near the
    /// best.
    uint cell_side_for(const Scatter& scatter, bool waits) const {
        const uint best = best_cell_side(scatter);
        if (waits || !placement_ || placement_->scatter().spacing != scatter.spacing) return best;
        const uint present = placement_->cell_side();
        return present * 4 >= best ? present : best;
    }

    void follow_rules(const World& world, uint entity, bool waits) {
        const std::shared_ptr<const Scatter> scatter = scatter_of(world, entity);
        const dvec3 origin(world[entity].world_from_entity()[3]);
        const bool is_new = !placement_ || &placement_->scatter() != scatter.get();
        const uint side = cell_side_for(*scatter, waits);
        if (is_new || origin != placement_->origin() || side != placement_->cell_side()) {
            check_origin(*scatter, origin, fmt::format("{}: the scatter of {}", world.source, world.label(entity)));
            const std::optional<Placement> before = std::exchange(placement_, Placement(scatter, origin, side));
            if (before) compare_with(*before);
            must_plan_ = true;
        }
        if (batches_.follow(*scatter, is_new, {world[entity].first_id, world.state(entity)})) discard_all();
    }

    void compare_with(const Placement& before) {
        const Scatter& scatter = placement_->scatter();
        if (before.cell_side() != placement_->cell_side() || before.scatter().spacing != scatter.spacing)
            return replace_cells();
        const std::optional<std::vector<Area>> areas = scatter.differences(before.scatter());
        const bool moved_image = before.origin() != placement_->origin() && scatter.steps.has_image;
        if (!areas || moved_image || before.origin().y != placement_->origin().y) return discard_all();
        for (auto& [place, cell] : cells_) {
            if (before.candidates_of(place) != placement_->candidates_of(place)) cell.discard();
        }
        for (const Area& area : *areas) outdate(area);
    }

    /// Their batches stay until the cells of the new grid cover them. Those of an earlier grid go, or they would pile
    /// up.
    void replace_cells() {
        for (std::optional<SentBatches::Batch>& batch : replaced_) batches_.remove(batch);
        replaced_.clear();
        for (const auto& [place, cell] : cells_) {
            if (cell.sent) replaced_.push_back(cell.sent);
        }
        cells_.clear();
        queue_.clear();
    }

    void remove_replaced() {
        for (std::optional<SentBatches::Batch>& batch : replaced_) {
            const auto is_under = [&](Cells::iterator cell) {
                return placement_->area_of(cell->first).touches(area_of(batch->box));
            };
            if (std::ranges::none_of(queue_, is_under)) batches_.remove(batch);
        }
        std::erase_if(replaced_, [](const auto& batch) { return !batch; });
    }

    void discard_all() {
        for (auto& [place, cell] : cells_) cell.discard();
        must_plan_ = true;
    }

    /// A job goes on, so that cells under a brush that never rests still change.
    void outdate(const Area& area) {
        const GridSpan span = placement_->cells_near(area);
        for (auto cell = cells_.lower_bound(span.first); cell != cells_.end() && cell->first.x < span.end.x; ++cell) {
            if (cell->first.y < span.first.y || cell->first.y >= span.end.y) continue;
            cell->second.stale = true;
            must_plan_ = true;
        }
    }

    void follow_ground(World& world) {
        const Steps& steps = placement_->scatter().steps;
        std::vector<Area> changed;
        ground_.follow_terrains(steps.reads_terrain ? placed_terrains(world) : std::vector<PlacedTerrain>(), changed);
        ground_.follow_meshes(world, steps.mesh_names, changed);
        ground_.follow_clearings(clearings_of(world, placement_->scatter()), changed);
        if (ground_.follow_waters(world, steps.water_names)) changed = {{dvec2(-max_reach), dvec2(max_reach)}};
        for (const Area& area : changed) outdate(area);
    }

    void follow_views(const StreamingStep& step) {
        std::vector<std::pair<double, double>> spots;
        for (const auto& [view, error_pixels] : step.views) {
            const dvec2 spot = glm::floor(on_plane(view.eye) / (spot_size * placement_->cell_metres()));
            spots.emplace_back(spot.x, spot.y);
        }
        std::ranges::sort(spots);
        spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
        if (!must_plan_ && spots == spots_ && step.waits == waits_) return;
        spots_ = std::move(spots);
        waits_ = step.waits;
        must_plan_ = true;  // also next time, if this throws
        plan();
        must_plan_ = false;
    }

    /// Finds the cells to keep, and queues those of them that are to be made, nearest first.
    void plan() {
        const double metres = placement_->cell_metres();
        const double wanted = placement_->scatter().distance() + (waits_ ? 0 : lead * metres);
        const double kept = wanted + (waits_ ? 0 : hysteresis * metres);
        queue_.clear();
        for (auto& [place, cell] : cells_) cell.distance = std::numeric_limits<double>::infinity();
        std::size_t wanted_count = 0;
        for (const auto& [x, z] : spots_) {
            const Area spot{dvec2(x, z) * (spot_size * metres), dvec2(x + 1, z + 1) * (spot_size * metres)};
            wanted_count += visit_around(spot, wanted, kept);
            check_count(wanted_count);
        }
        for (auto entry = cells_.begin(); entry != cells_.end();) {
            Cell& cell = entry->second;
            if (cell.distance > (cell.is_pending() ? wanted : kept)) {
                batches_.remove(cell.sent);
                entry = cells_.erase(entry);
                continue;
            }
            if (cell.job) cell.job->urgency = cell.urgency();
            if (cell.is_pending()) queue_.push_back(entry);
            ++entry;
        }
        std::ranges::stable_sort(queue_, {}, [](Cells::iterator cell) { return cell->second.distance; });
    }

    /// Returns how many cells it is the first to want.
    std::size_t visit_around(const Area& spot, double wanted, double kept) {
        std::size_t count = 0;
        const GridSpan span = placement_->cells_near(widened(spot, kept));
        for (GridPlace place = span.first; place.x < span.end.x; ++place.x) {
            auto next = cells_.lower_bound({place.x, span.first.y});
            for (place.y = span.first.y; place.y < span.end.y; ++place.y) {
                const double distance = gap_between(spot, placement_->area_of(place));
                if (next == cells_.end() || next->first != place) {
                    if (distance > wanted) continue;
                    next = cells_.emplace_hint(next, place, Cell{.distance = std::numeric_limits<double>::infinity()});
                }
                double& nearest = (next++)->second.distance;
                if (distance <= wanted && nearest > wanted) ++count;
                nearest = std::min(nearest, distance);
            }
        }
        return count;
    }

    void check_count(std::size_t cells) const {
        constexpr double limit = 8 * limits::scatter_candidates;
        const double count =
            double(cells) * placement_->cell_side() * placement_->cell_side() * placement_->scatter().steps.levels;
        if (count <= limit) return;
        fail(
            "the views of a frame see {:.3g} or more candidates of one scatter, but the limit is {:.3g}; draw fewer at "
            "once",
            count, limit);
    }

    std::function<ScatterBatch()> work_for(GridPlace place, World& world) const {
        return [place, placement = *placement_, ground = placement_->ground_of(place, world, ground_.terrains()),
                shapes = batches_.shapes()] {
            return pack(placement.place(place, placement.candidates_of(place), ground), *shapes);
        };
    }

    void make_all(World& world) {
        std::vector<std::shared_ptr<Task>> tasks;
        for (const Cells::iterator entry : queue_) {
            Cell& cell = entry->second;
            if (std::exchange(cell.stale, false)) cell.job = std::make_shared<CellJob>(work_for(entry->first, world));
            if (cell.job) tasks.push_back(cell.job);
        }
        finish_all(tasks);
    }

    void send(Cell& cell, StreamingStep& step) {
        const std::shared_ptr<CellJob> job = std::exchange(cell.job, nullptr);
        const bool was_stale = std::exchange(cell.stale, true);  // it stays so if the job has thrown
        ScatterBatch batch = std::move(job->result());
        cell.stale = was_stale;
        step.budget_bytes -= std::int64_t(std::span(batch.instances).size_bytes() + std::span(batch.runs).size_bytes());
        batches_.remove(cell.sent);
        cell.sent = batches_.add(std::move(batch));
    }

    void send_ready(World& world, StreamingStep& step) {
        std::size_t jobs = 0;
        for (const Cells::iterator entry : queue_) {
            Cell& cell = entry->second;
            if (cell.job && cell.job->is_done() && step.may_send()) send(cell, step);
            if (cell.stale && !cell.job && jobs < max_jobs) {
                cell.job = CellJob::start(cell.urgency(), work_for(entry->first, world));
                cell.stale = false;
            }
            if (cell.job) ++jobs;
        }
        std::erase_if(queue_, [](Cells::iterator cell) { return !cell->second.is_pending(); });
    }

    SentBatches batches_;
    std::optional<Placement> placement_;
    GroundWatch ground_;
    Cells cells_;
    std::vector<Cells::iterator> queue_;
    std::vector<std::optional<SentBatches::Batch>> replaced_;
    std::vector<std::pair<double, double>> spots_;
    bool waits_ = false;
    bool must_plan_ = true;
};

}  // namespace

std::unique_ptr<Streamer> Scatter::make_streamer(WorldId world, Channel& channel) const {
    return std::make_unique<ScatterStreamer>(world, channel);
}

}  // namespace oriel::scene

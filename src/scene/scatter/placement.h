// From rules to instances. Candidate (i, j) starts at (i + 0.5, j + 0.5) spacings from the world's origin, and all its
// randomness follows from i and j. A cell is a square of candidates, and owns them wherever they are moved.
#pragma once

#include "scene/query/maps/water_levels.h"
#include "scene/scatter/scatter.h"

namespace oriel::scene {

using GridPlace = glm::vec<2, std::int64_t>;

/// A rectangle of candidates or of cells, from `first` up to but not including `end`.
struct GridSpan {
    GridPlace first{0};
    GridPlace end{0};

    bool empty() const { return end.x <= first.x || end.y <= first.y; }
    double count() const { return empty() ? 0 : double(end.x - first.x) * double(end.y - first.y); }
    GridSpan within(const GridSpan& other) const {
        const GridSpan common{glm::max(first, other.first), glm::min(end, other.end)};
        return common.empty() ? GridSpan{} : common;
    }
    bool operator==(const GridSpan&) const = default;
};

/// The most candidates along a cell.
constexpr uint max_cell_side = 128;
static_assert(max_cell_side * max_cell_side * max_levels <= max_batch_instances);

/// Chooses a power of two that balances the number of cells in sight against the waste along the rim of sight.
uint best_cell_side(const Scatter& scatter);

/// The surfaces that the modifiers of one cell read.
struct CellGround {
    std::vector<PlacedTerrain> terrains;
    std::map<std::string, std::vector<GroundMesh>> meshes;  // by name
    std::map<std::string, std::vector<GroundWater>> waters;
    PlacedSplines clearings;
};

/// A scatter in its place, cut into cells.
class Placement {
public:
    /// `cell_side` is a power of two. Throws if the area reaches too far for doubles to tell its candidates apart.
    Placement(std::shared_ptr<const Scatter> scatter, const dvec3& origin, uint cell_side);

    const Scatter& scatter() const { return *scatter_; }
    const dvec3& origin() const { return origin_; }
    uint cell_side() const { return cell_side_; }
    double cell_metres() const { return cell_side_ * scatter_->spacing; }

    /// The candidates that may end up in an area, or read the ground there.
    GridSpan candidates_near(const Area& area) const;
    GridSpan cells_near(const Area& area) const;
    GridSpan candidates_of(GridPlace cell) const;
    /// The area in which a cell's candidates may end up, or read the ground.
    Area area_of(GridPlace cell) const;

    /// Collects the surfaces under a cell. The world must be settled.
    CellGround ground_of(GridPlace cell, World& world, const std::vector<PlacedTerrain>& terrains) const;

    /// Runs the modifiers on those of a cell's candidates that are in `wanted`, and returns the survivors along a
    /// Hilbert curve. The next call on this thread reuses the memory, since fresh pages cost more than all the
    /// modifiers.
    Candidates& place(GridPlace cell, const GridSpan& wanted, const CellGround& ground) const;

    /// Of a scatter with `own_ids`: the place of the candidate that has a number, which may lie outside the scatter.
    GridPlace candidate_numbered(uint number) const;

private:
    void lay_out(GridPlace cell, const GridSpan& wanted, Candidates& candidates) const;

    std::shared_ptr<const Scatter> scatter_;
    dvec3 origin_;
    uint cell_side_;
    Area area_;
    GridSpan all_;
};

/// The splines of a settled world that clear a scatter.
PlacedSplines clearings_of(const World& world, const Scatter& scatter);

/// Throws, beginning with `place`, if a scatter cannot stand there.
void check_origin(const Scatter& scatter, const dvec3& origin, std::string_view place);

/// The instances of a settled world's scatter with their origins in a region, without its `max` faces.
Candidates instances_in(World& world, const Placement& placement, const Box& region);

/// Where a placed candidate stands in the world.
LocalTransform placed_transform(const Candidates& placed, std::size_t index);

/// Returns where the instance with a number stands, of an entity's scatter with `own_ids`, or nothing if there is none.
std::optional<dmat4> find_instance(World& world, uint entity, uint number);

}  // namespace oriel::scene

#include "scene/scatter/placement.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/parallel.h"

namespace oriel::scene {
namespace {

constexpr double farthest_metres = 1e12;

using SmallPlace = glm::vec<2, std::uint8_t>;

/// A Hilbert curve, whose first n * n places fill a square of side n, for any power of two.
const std::array<SmallPlace, std::size_t{max_cell_side} * max_cell_side>& hilbert_curve() {
    static const auto curve = [] {
        std::array<SmallPlace, std::size_t{max_cell_side} * max_cell_side> places{};
        // Each round adds three turned copies, and ends along the other axis than the round before.
        for (int side = 1, along = 0; side < int(max_cell_side); side *= 2, along = 1 - along) {
            const int count = side * side;
            for (int i = 0; i < count; ++i) {
                const int u = places[i][along];
                const int v = places[i][1 - along];
                const std::array<ivec2, 3> copies = {
                    {{v + side, u}, {v + side, u + side}, {side - 1 - u, 2 * side - 1 - v}}};
                for (int copy = 0; copy < 3; ++copy) {
                    places[(copy + 1) * count + i] = SmallPlace(copies[copy][along], copies[copy][1 - along]);
                }
            }
        }
        return places;
    }();
    return curve;
}

uint line_key(std::int64_t index, uint seed) {
    return salted(salted(seed, uint(std::uint64_t(index) >> 32)), uint(index));
}

/// The remainders, which are never negative.
uvec2 wrapped(const GridPlace& place, const uvec2& period) {
    return (place % GridPlace(period) + GridPlace(period)) % GridPlace(period);
}

void apply_to_some(const Step& step, const ModifierContext& context, Candidates& candidates) {
    std::vector<std::uint8_t> flags(candidates.size());
    for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = step.only[candidates.genus[i]];
    Candidates chosen = candidates;
    chosen.keep(flags);
    for (std::uint8_t& flag : flags) flag = flag == 0;
    candidates.keep(flags);
    if (chosen.size() > 0) step.apply(context, chosen);
    candidates.append(chosen);
}

void scale_by_genus(std::span<const GenusComponent> genera, Candidates& candidates) {
    std::vector<std::uint8_t> flags(candidates.size());
    for (std::size_t i = 0; i < flags.size(); ++i) {
        candidates.scale[i] *= genera[candidates.genus[i]].scale;
        flags[i] = candidates.scale[i] >= std::numeric_limits<float>::min();
    }
    candidates.keep(flags);
}

}  // namespace

uint best_cell_side(const Scatter& scatter) {
    constexpr double widest_metres = 8192;  // floats keep half a millimetre within it
    const double balanced =
        std::clamp(4 * std::sqrt(scatter.distance() / scatter.spacing), 16.0, double(max_cell_side));
    return std::bit_floor(uint(std::min(balanced, widest_metres / scatter.spacing)));
}

void check_origin(const Scatter& scatter, const dvec3& origin, std::string_view place) {
    const dvec2 corner = glm::abs(on_plane(origin)) + scatter.rules.size / 2.0;
    const double farthest = std::max({corner.x, corner.y, std::abs(origin.y)});
    if (!(farthest <= farthest_metres))
        fail("{} reaches {:g} m from the origin, but the limit is {:g}", place, farthest, farthest_metres);
}

PlacedSplines clearings_of(const World& world, const Scatter& scatter) {
    PlacedSplines clearings;
    std::ranges::copy_if(world.splines(), std::back_inserter(clearings), [&](const auto& placed) {
        return scatter.rules.avoids_splines && placed->spline->clear_scatter;
    });
    return clearings;
}

Placement::Placement(std::shared_ptr<const Scatter> scatter, const dvec3& origin, uint cell_side)
    : scatter_(std::move(scatter)),
      origin_(origin),
      cell_side_(cell_side),
      area_{on_plane(origin) - scatter_->rules.size / 2.0, on_plane(origin) + scatter_->rules.size / 2.0} {
    check_origin(*scatter_, origin, "a scatter");
    all_ = {glm::ceil(area_.min / scatter_->spacing - 0.5), glm::ceil(area_.max / scatter_->spacing - 0.5)};
}

GridSpan Placement::candidates_near(const Area& area) const {
    const Area wide = widened(area, scatter_->steps.reach);
    const auto inside = [&](const dvec2& place) {
        return GridPlace(glm::clamp(place, dvec2(all_.first), dvec2(all_.end)));
    };
    // Half a spacing is to spare, against rounding.
    return {inside(glm::floor(wide.min / scatter_->spacing)), inside(glm::floor(wide.max / scatter_->spacing) + 1.0)};
}

GridSpan Placement::cells_near(const Area& area) const {
    const GridSpan candidates = candidates_near(area);
    if (candidates.empty()) return {};
    const std::int64_t shift = std::countr_zero(cell_side_);
    return {candidates.first >> shift, ((candidates.end - GridPlace(1)) >> shift) + GridPlace(1)};
}

GridSpan Placement::candidates_of(GridPlace cell) const {
    const GridPlace side(cell_side_);
    return all_.within({cell * side, cell * side + side});
}

Area Placement::area_of(GridPlace cell) const {
    return widened({dvec2(cell) * cell_metres(), (dvec2(cell) + 1.0) * cell_metres()}, scatter_->steps.reach);
}

CellGround Placement::ground_of(GridPlace cell, World& world, const std::vector<PlacedTerrain>& terrains) const {
    CellGround ground{.clearings = clearings_of(world, *scatter_)};
    for (const std::string& name : scatter_->steps.water_names) ground.waters[name] = gather_waters(world, name);
    if (scatter_->steps.reads_terrain) ground.terrains = terrains;
    for (const std::string& name : scatter_->steps.mesh_names)
        ground.meshes[name] = gather_meshes(world, name, area_of(cell));
    return ground;
}

GridPlace Placement::candidate_numbered(uint number) const {
    const uvec2 grid = scatter_->id_grid;
    return all_.first + GridPlace(wrapped(GridPlace(number, number / grid.x) - all_.first, grid));
}

void Placement::lay_out(GridPlace cell, const GridSpan& wanted, Candidates& candidates) const {
    const GridSpan span = candidates_of(cell).within(wanted);
    const GridPlace corner = cell * GridPlace(cell_side_);
    std::array<uvec2, max_cell_side> keys{};
    std::array<uvec2, max_cell_side> numbers{};
    std::array<dvec2, max_cell_side> places{};
    std::array<glm::bvec2, max_cell_side> included{};
    const uint seed = scatter_->rules.seed;
    for (uint line = 0; line < cell_side_; ++line) {
        const GridPlace index = corner + GridPlace(line);
        keys[line] = {line_key(index.x, salted(seed, 1)), line_key(index.y, salted(seed, 2))};
        numbers[line] = wrapped(index, scatter_->id_grid) * uvec2(1, scatter_->id_grid.x);
        places[line] = (dvec2(index) + 0.5) * scatter_->spacing;
        included[line] = glm::greaterThanEqual(index, span.first) && glm::lessThan(index, span.end);
    }
    candidates.resize(0);
    candidates.has_maps = scatter_->steps.reads_maps;
    candidates.has_numbers = scatter_->rules.own_ids;
    candidates.resize(std::size_t(span.count()));
    std::ranges::fill(candidates.y, origin_.y);
    std::size_t next = 0;
    for (const SmallPlace place : std::span(hilbert_curve()).first(std::size_t{cell_side_} * cell_side_)) {
        if (!included[place.x].x || !included[place.y].y) continue;
        candidates.x[next] = places[place.x].x;
        candidates.z[next] = places[place.y].y;
        if (candidates.has_numbers) candidates.number[next] = numbers[place.x].x + numbers[place.y].y;
        candidates.key[next++] = mix_bits(keys[place.x].x + keys[place.y].y);
    }
}

Candidates& Placement::place(GridPlace cell, const GridSpan& wanted, const CellGround& ground) const {
    thread_local Candidates candidates;
    lay_out(cell, wanted, candidates);
    const std::vector<GenusComponent>& genera = scatter_->rules.genera;
    ModifierContext context{.spacing = scatter_->spacing,
                            .area = area_,
                            .batch = area_of(cell),
                            .genera = genera,
                            .terrains = ground.terrains,
                            .waters = &ground.waters};
    if (genera.size() > 1) modify(SelectModifier{}, context, candidates);
    for (const Step& step : scatter_->steps.list) {
        if (candidates.size() == 0) break;
        context.salt = step.salt;
        context.band_stride = scatter_->id_grid.x * scatter_->id_grid.y * step.levels_before;
        context.meshes = step.meshes.empty() ? std::span<const GroundMesh>() : ground.meshes.at(step.meshes);
        context.image = step.mask ? &step.mask->image : nullptr;
        if (step.only.empty()) {
            step.apply(context, candidates);
        } else {
            apply_to_some(step, context, candidates);
        }
    }
    context.salt = salted(scatter_->rules.seed, 3);
    for (const std::shared_ptr<const PlacedSpline>& placed : ground.clearings)
        clear_along(*placed, context, candidates);
    scale_by_genus(genera, candidates);
    return candidates;
}

Candidates instances_in(World& world, const Placement& placement, const Box& region) {
    const GridSpan wanted = placement.candidates_near(area_of(region));
    const GridSpan span = placement.cells_near(area_of(region));
    const std::vector<PlacedTerrain> terrains = placed_terrains(world);
    std::vector<std::pair<GridPlace, CellGround>> cells;
    for (GridPlace cell = span.first; cell.y < span.end.y; ++cell.y) {
        for (cell.x = span.first.x; cell.x < span.end.x; ++cell.x)
            cells.emplace_back(cell, placement.ground_of(cell, world, terrains));
    }
    std::vector<Candidates> found(cells.size());
    parallel_for(cells.size(), [&](std::size_t index) {
        Candidates& placed = placement.place(cells[index].first, wanted, cells[index].second);
        std::vector<std::uint8_t> flags(placed.size());
        for (std::size_t i = 0; i < flags.size(); ++i) {
            const dvec3 point(placed.x[i], placed.y[i], placed.z[i]);
            flags[i] = glm::all(glm::greaterThanEqual(point, region.min)) && glm::all(glm::lessThan(point, region.max));
        }
        placed.keep(flags);
        found[index] = placed;
    });
    Candidates all;
    for (Candidates& some : found) all.append(std::exchange(some, {}));
    return all;
}

LocalTransform placed_transform(const Candidates& placed, std::size_t index) {
    const auto [x, y, z, w] = placed.turn(index);
    return {{placed.x[index], placed.y[index], placed.z[index]},
            glm::normalize(dvec4(x, y, z, w)),
            dvec3(placed.scale[index])};
}

std::optional<dmat4> find_instance(World& world, uint entity, uint number) {
    // Its cells are single candidates.
    const Placement placement(scatter_of(world, entity), world[entity].world_from_entity()[3], 1);
    const GridPlace cell = placement.candidate_numbered(number);
    const Candidates& placed =
        placement.place(cell, placement.candidates_of(cell), placement.ground_of(cell, world, placed_terrains(world)));
    const auto i = std::size_t(std::ranges::find(placed.number, number) - placed.number.begin());
    if (i == placed.size()) return std::nullopt;
    return placed_transform(placed, i).matrix();
}

}  // namespace oriel::scene

#include "scene/query/maps/height_query.h"

#include <algorithm>

#include "asset/terrain/sampler.h"
#include "base/error.h"

namespace oriel::scene {
namespace {

void query_terrain_heights(const PlacedTerrain& terrain, const HeightQuery& request, Surfaces& surfaces) {
    const TerrainData& data = *terrain.data;
    const TerrainSampler sampler(data);
    for (std::size_t i = 0; i < request.x.size(); ++i) {
        const dvec2 place(request.x[i] - terrain.origin.x, request.z[i] - terrain.origin.z);
        if (!data.contains(place)) continue;
        const TerrainSampler::Point point = sampler.locate(place);
        const double height = terrain.origin.y + sampler.height(point);
        if (!request.prefers(height, surfaces.heights[i])) continue;
        surfaces.heights[i] = height;
        surfaces.normals[i] = sampler.normal(point);
        if (request.colors) surfaces.colors[i] = data.color_at(place);
    }
}

/// How far a plane rises over a step. One that is nearly a wall explains no more than a steep slope does.
double rise(const vec3& normal, const dvec2& step) {
    constexpr double least_upright = 0.1;
    const double upright = std::copysign(std::max<double>(std::abs(normal.y), least_upright), normal.y);
    return -(normal.x * step.x + normal.z * step.y) / upright;
}

}  // namespace

void check_band(const Band& band, std::string_view place) {
    if (band.min && band.max && *band.min > *band.max) {
        fail("{}/min is {}, but must not exceed max, {}", place, *band.min, *band.max);
    }
    if (band.water && !band.on_water.empty()) fail("{} has both \"water\" and \"on_water\"; keep one", place);
    if ((band.water || !band.on_water.empty()) && band.look == Looking::up)
        fail("{} has \"water\", which is only seen looking down", place);
    if (band.water && band.min && *band.min > *band.water) {
        fail("{}/min is {}, but must not exceed water, {}", place, *band.min, *band.water);
    }
}

Surfaces query_heights(std::span<const PlacedTerrain> terrains, std::span<const GroundMesh> meshes,
                       const HeightQuery& request) {
    const bool looks_down = request.band.look == Looking::down;
    const std::size_t count = request.x.size();
    Surfaces surfaces{std::vector(count, looks_down ? -infinity : infinity), std::vector(count, vec3(0)),
                      std::vector(request.colors ? count : 0, vec3(0))};
    if (looks_down) {
        for (const PlacedTerrain& terrain : terrains) query_terrain_heights(terrain, request, surfaces);
    }
    if (!meshes.empty() && count > 0) query_mesh_heights(meshes, request, surfaces);
    for (std::size_t i = 0; request.band.water && i < count; ++i) flood(surfaces, i, *request.band.water);
    return surfaces;
}

void flood(Surfaces& surfaces, std::size_t point, double level) {
    if (!surfaces.found(point)) return;
    surfaces.heights[point] = surfaces.heights[point] <= level ? level : -infinity;
    surfaces.normals[point] = {0, 1, 0};
}

vec2 contour_at(const SurfacePlace& here, const std::array<SurfacePlace, 4>& neighbours, const dvec2& step) {
    bool on_edge = false;
    double divergence = 0;
    for (int axis = 0; axis < 2; ++axis) {
        int steps = 0;
        const auto normal_toward = [&](int side) {
            const SurfacePlace& there = neighbours[axis * 2 + side];
            const dvec2 offset = (axis == 0 ? dvec2(step.x, 0) : dvec2(0, step.y)) * (side == 0 ? -1.0 : 1.0);
            if (is_edge(here.surfaces, here.point, there.surfaces, there.point, offset))
                return here.surfaces.normals[here.point];
            ++steps;
            return there.surfaces.normals[there.point];
        };
        const vec3 before = normal_toward(0);
        const vec3 change = normal_toward(1) - before;
        on_edge |= steps < 2;
        if (steps > 0) divergence += (axis == 0 ? change.x : change.z) / (steps * step[axis]);
    }
    return {on_edge ? 1 : 0, divergence / 2};
}

bool is_edge(const Surfaces& here, std::size_t point, const Surfaces& there, std::size_t neighbour, const dvec2& step) {
    if (!there.found(neighbour)) return true;
    const auto [least, most] = std::minmax({rise(here.normals[point], step), rise(there.normals[neighbour], step)});
    const double actual = there.heights[neighbour] - here.heights[point];
    return std::max(least - actual, actual - most) > glm::length(step);
}

}  // namespace oriel::scene

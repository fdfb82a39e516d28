// The modifier that stands candidates on surfaces.
#include <cmath>

#include "scene/query/maps/height_query.h"
#include "scene/scatter/modifiers.h"

namespace oriel::scene {
namespace {

class BandSampler {
public:
    BandSampler(const SampleModifier& sample, const ModifierContext& context, const Band& band)
        : sample_(sample), context_(context), band_(band) {
        if (sample.terrain) terrains_ = context.terrains;
    }

    void stand(Candidates& candidates) const {
        const Surfaces surfaces = query(candidates.x, candidates.z, sample_.color > 0 || candidates.has_maps);
        std::vector<std::uint8_t> flags(candidates.size());
        for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = surfaces.found(i);
        if (sample_.margin > 0) clip_near_edges(candidates, surfaces, flags);
        for (std::size_t i = 0; i < flags.size(); ++i) {
            if (sample_.snap) candidates.y[i] = surfaces.heights[i] + sample_.lift;
            candidates.normal[0][i] = surfaces.normals[i].x;
            candidates.normal[1][i] = surfaces.normals[i].y;
            candidates.normal[2][i] = surfaces.normals[i].z;
        }
        if (candidates.has_maps) note_maps(candidates, surfaces);
        for (std::size_t i = 0; sample_.color > 0 && i < surfaces.colors.size(); ++i) {
            const vec3 factor = glm::mix(vec3(1), surfaces.colors[i] / sample_.white, sample_.color);
            for (int part = 0; part < 3; ++part) candidates.tint[part][i] *= factor[part];
        }
        candidates.keep(flags);
        if (sample_.align > 0) align(candidates);
    }

private:
    Surfaces query(std::span<const double> x, std::span<const double> z, bool colors) const {
        Surfaces surfaces = query_heights(terrains_, context_.meshes, {x, z, band_, colors});
        if (band_.on_water.empty()) return surfaces;
        const std::vector<WaterLevel> levels = water_levels(context_.waters->at(band_.on_water), context_.batch, x, z);
        for (std::size_t i = 0; i < levels.size(); ++i)
            flood(surfaces, i, levels[i].outside <= 0 ? levels[i].height : -infinity);
        return surfaces;
    }

    Surfaces query_beside(const Candidates& candidates, const dvec2& step) const {
        std::vector<double> x = candidates.x;
        std::vector<double> z = candidates.z;
        for (double& place : x) place += step.x;
        for (double& place : z) place += step.y;
        return query(x, z, false);
    }

    void note_maps(Candidates& candidates, const Surfaces& surfaces) const {
        const double step = sample_.texel;
        const std::array beside = {query_beside(candidates, {-step, 0}), query_beside(candidates, {step, 0}),
                                   query_beside(candidates, {0, -step}), query_beside(candidates, {0, step})};
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (!surfaces.found(i)) continue;
            const vec2 contour = contour_at(
                {surfaces, i}, {{{beside[0], i}, {beside[1], i}, {beside[2], i}, {beside[3], i}}}, dvec2(step));
            for (int part = 0; part < 2; ++part) candidates.contour[part][i] = contour[part];
            for (int part = 0; part < 3; ++part) candidates.color[part][i] = surfaces.colors[i][part];
        }
    }

    void clip_near_edges(const Candidates& candidates, const Surfaces& surfaces, std::span<std::uint8_t> flags) const {
        for (const dvec2& direction : {dvec2(1, 0), dvec2(-1, 0), dvec2(0, 1), dvec2(0, -1)}) {
            const dvec2 step = direction * sample_.margin;
            const Surfaces beside = query_beside(candidates, step);
            for (std::size_t i = 0; i < flags.size(); ++i)
                flags[i] = flags[i] != 0 && !is_edge(surfaces, i, beside, i, step);
        }
    }

    /// What hangs from an underside is modelled below its origin, so its +Y points into the surface.
    void align(Candidates& candidates) const {
        const float side = band_.look == Looking::down ? 1 : -1;
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const float x = side * candidates.normal[0][i];
            const float z = side * candidates.normal[2][i];
            const float across = std::sqrt(x * x + z * z);
            if (across == 0) continue;
            const float half = std::atan2(across, side * candidates.normal[1][i]) * sample_.align / 2;
            const float sine = std::sin(half) / across;
            candidates.set_turn(i, FloatQuaternion{z * sine, 0, -x * sine, std::cos(half)} * candidates.turn(i));
        }
    }

    const SampleModifier& sample_;
    const ModifierContext& context_;
    const Band& band_;
    std::span<const PlacedTerrain> terrains_;
};

}  // namespace

void modify(const SampleModifier& sample, const ModifierContext& context, Candidates& candidates) {
    Candidates others;
    for (uint band = 1; band < sample.bands.size(); ++band) {
        Candidates level = candidates;
        for (uint& key : level.key) key = salted(key, context.salt + band);
        for (uint& number : level.number) number += band * context.band_stride;
        BandSampler(sample, context, sample.bands[band]).stand(level);
        others.append(level);
    }
    BandSampler(sample, context, sample.bands.empty() ? Band{} : sample.bands.front()).stand(candidates);
    candidates.append(others);
}

}  // namespace oriel::scene

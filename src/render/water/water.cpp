#include "render/water/water.h"

#include <algorithm>
#include <cmath>

#include "asset/input_limits.h"
#include "base/error.h"
#include "proxy/components/water.h"
#include "render/water/river.h"
#include "render/water/spectrum.h"
#include "shaders/find_water.h"
#include "shaders/hit_water.h"
#include "shaders/shade_water.h"
#include "shaders/split_layers.h"

namespace oriel {
namespace {

constexpr double sea_fetch_metres = 1e5;
constexpr double bottomless = 1e18;
constexpr double gust_speed_share = 0.5;  // of the wind's
constexpr double beat_seconds = 24;
constexpr double usual_chop = 1.4;

/// A body of water at one time, in its world.
struct PlacedWater {
    WaterBody body;  // but for what depends on the view
    dvec3 center;
    dvec2 gust_drift;
    Spectrum spectrum;
    double flowed = 0;  // the metres that a river's water has come
};

/// It stays level: of the entity's rotation, only the heading counts.
PlacedWater place_water(const WaterComponent& water, const dmat4& world_from_entity, double seconds) {
    const dvec3 scale(glm::length(world_from_entity[0]), glm::length(world_from_entity[1]),
                      glm::length(world_from_entity[2]));
    const dvec2 size = water.size.value_or(dvec2(0)) * dvec2(scale.x, scale.z);
    const double heading = std::atan2(world_from_entity[0].z, world_from_entity[0].x);
    const double usual_depth = water.size ? std::min(size.x, size.y) / 2 : bottomless;
    Spectrum spectrum = make_spectrum(water, water.size ? std::max(size.x, size.y) : sea_fetch_metres);
    const WaterBody body{.depth = float(water.depth ? *water.depth * scale.y : usual_depth),
                         .heading = {std::cos(heading), std::sin(heading)},
                         .half_size = water.size ? glm::max(size / 2.0, 1e-12) : dvec2(0),
                         .extinction = -glm::log(glm::max(water.attenuation_color, 1e-9f)) / water.attenuation_distance,
                         .is_round = water.shape == WaterShape::ellipse,
                         .color = water.color,
                         .reach = float(spectrum.reach),
                         .steepness = float(spectrum.steepness),
                         .slope = float(spectrum.slope),
                         .choppiness = water.choppiness,
                         .squared_slopes = spectrum.squared_slopes,
                         .gusts = water.gusts,
                         .foam = water.foam,
                         .foam_depth = water.foam_depth,
                         .caustics = water.caustics,
                         .distortion = water.distortion,
                         .beat = float(glm::fract(seconds / beat_seconds))};
    return {body, dvec3(world_from_entity[3]),
            downwind(water.wind_direction) * (water.wind_speed * gust_speed_share * seconds), std::move(spectrum)};
}

/// A river has the waves of a lake as long as it is wide, which drift downstream. Its sections are appended.
PlacedWater place_river(WaterComponent water, const SplineComponent& spline, const Curve& curve,
                        const dmat4& world_from_entity, double seconds, std::vector<RiverSection>& sections) {
    water.size = dvec2(2 * std::ranges::max(curve.vertices(), {}, &CurveVertex::half_width).half_width);
    if (water.depth) *water.depth *= glm::length(world_from_entity[1]);
    if (!water.depth && spline.flatten) water.depth = std::max(water.size->x / 2, 2 * spline.flatten->depth);
    dmat4 placement(1);
    placement[3] = dvec4(curve.vertices()[curve.vertices().size() / 2].position, 1);
    PlacedWater river = place_water(water, placement, seconds);
    const std::vector<RiverSection> own = river_sections(spline, curve, river.center, river.body.depth);
    river.body.is_round = is_closed(curve);
    river.body.first_section = uint(sections.size());
    river.body.piece_count = uint(own.size() - 1);
    river.flowed = water.flow_speed * seconds;
    sections.insert(sections.end(), own.begin(), own.end());
    return river;
}

/// Returns null if the entity of a component has no spline.
const SplineComponent* spline_beside(const EffectStore::List& list, const EffectStore::Held& held) {
    for (auto other = list.lower_bound({held.order, held.entity, 0});
         other != list.end() && other->second.entity == held.entity; ++other) {
        if (const auto* spline = other->second.proxy.get<SplineComponent>()) return spline;
    }
    return nullptr;
}

std::vector<PlacedWater> place_waters(const SceneHandles& scene, WorldId world, std::vector<RiverSection>& sections) {
    std::vector<PlacedWater> placed;
    const double seconds = scene.clocks->seconds(world);
    for (const auto& [place, held] : scene.effects->of(world)) {
        const auto* water = held.proxy.get<WaterComponent>();
        if (water == nullptr) continue;
        if (placed.size() == limits::waters)
            fail("a scene has more than {} entities with water; join some", limits::waters);
        if (const SplineComponent* spline = spline_beside(scene.effects->of(world), held)) {
            const Curve curve(*spline, held.world_from_entity);
            if (curve.segment_count() == 0) continue;
            placed.push_back(place_river(*water, *spline, curve, held.world_from_entity, seconds, sections));
        } else {
            placed.push_back(place_water(*water, held.world_from_entity, seconds));
        }
        placed.back().body.object_id = held.object_id;
        placed.back().body.visibility_layers = held.visibility_layers;
        for (WaveTrain& train : placed.back().spectrum.trains) train.phase -= train.hertz * seconds;
    }
    return placed;
}

/// Phases are moved to the eye in doubles, so that floats hold them however far or late it is.
WaterBody seen_from(const dvec3& eye, const PlacedWater& placed, std::vector<Wave>& waves) {
    const dvec2 offset = placed.body.piece_count > 0 ? dvec2(-placed.flowed, 0)
                                                     : dvec2(eye.x - placed.center.x, eye.z - placed.center.z);
    WaterBody body = placed.body;
    body.center = placed.center - eye;
    body.first_wave = uint(waves.size());
    body.pattern_origin = glm::mod(offset, double(water_pattern_period));
    body.gust_origin = glm::mod(offset - placed.gust_drift, double(water_pattern_period));
    for (const WaveTrain& train : placed.spectrum.trains) {
        waves.push_back({.frequency = train.frequency,
                         .amplitude = float(train.amplitude),
                         .phase = float(glm::fract(train.phase + glm::dot(train.frequency, offset))),
                         .carry = glm::normalize(train.frequency) * (train.amplitude * usual_chop * body.choppiness),
                         .wavelength = float(1 / glm::length(train.frequency)),
                         .reach = float(train.reach)});
    }
    return body;
}

}  // namespace

Waters find_water(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
                  const WaterSettings& settings) {
    if (!settings.enabled) return {};
    std::map<uint, std::vector<PlacedWater>> worlds;
    std::vector<WaterBody> bodies;
    std::vector<Wave> waves;
    std::vector<RiverSection> sections;
    std::vector<uvec2> runs;
    for (const ViewRow& view : views.rows) {
        const auto [world, is_new] = worlds.try_emplace(view.world);
        if (is_new) world->second = place_waters(scene, WorldId(view.world), sections);
        const std::size_t first = bodies.size();
        const dvec3 eye = dvec3(view.origin_high) + dvec3(view.origin_low);
        for (const PlacedWater& placed : world->second) {
            if (passes_mask(view.flags, placed.body.visibility_layers)) bodies.push_back(seen_from(eye, placed, waves));
        }
        runs.emplace_back(first, bodies.size() - first);
    }
    if (bodies.empty()) return {};
    // lavapipe runs a loop's body once more with no lane active, and still reads from uniform addresses.
    bodies.emplace_back();
    waves.resize(waves.size() + wave_count + 1);
    sections.resize(sections.size() + river_run_length + 1);

    const Waters waters{.bodies = graph.upload("water.bodies", bodies),
                        .waves = graph.upload("water.waves", waves),
                        .sections = graph.upload("water.sections", sections),
                        .spans = graph.create_buffer("water spans", views.atlas_pixels() * sizeof(WaterSpan)),
                        .runs = graph.upload("water.runs", runs)};
    graph.compute("water.find", shaders::find_water, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        return FindWaterParameters{.views = pass.read(table),
                                   .visibility = pass.read(visible.pixels),
                                   .runs = pass.read(waters.runs),
                                   .water = {pass.read(waters.bodies), pass.read(waters.waves),
                                             pass.read(waters.sections), pass.write(waters.spans)}};
    });
    return waters;
}

bool has_water(const SceneHandles& scene, const ViewSet& views) {
    return std::ranges::any_of(views.rows, [&](const ViewRow& view) {
        return std::ranges::any_of(scene.effects->of(WorldId(view.world)), [&](const auto& entry) {
            const EffectStore::Held& held = entry.second;
            if (!held.proxy.get<WaterComponent>() || !passes_mask(view.flags, held.visibility_layers)) return false;
            const SplineComponent* spline = spline_beside(scene.effects->of(held.world), held);
            return spline == nullptr || has_segments(*spline, held.world_from_entity);
        });
    });
}

gpu::Buffer hit_water(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible) {
    const Waters waters = find_water(graph, scene, views, visible, {});
    const gpu::Buffer hits = graph.create_buffer("water hits", views.atlas_pixels() * sizeof(WaterHit));
    graph.compute("water.hit", shaders::hit_water, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        return HitWaterParameters{pass.read(table), waters.read(pass), pass.write(hits)};
    });
    return hits;
}

Layers take_layers_behind(gpu::Graph& graph, const ViewSet& views, const Waters& waters, const Layers& layers) {
    if (!waters || !layers) return {};
    const Layers behind{.counts = graph.create_buffer("layer counts", layers.counts.size),
                        .planes = graph.create_buffer("layer planes", layers.planes.size),
                        .pieces = layers.pieces,
                        .expects_deep = layers.expects_deep};
    graph.compute("water.layers", shaders::split_layers, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        const uint pixels = layers.read(pass).plane_pixels;
        return SplitLayersParameters{.views = pass.read(table),
                                     .spans = pass.read(waters.spans),
                                     .front = {pass.modify(layers.counts), pass.modify(layers.planes).value, pixels},
                                     .behind = {pass.write(behind.counts), pass.write(behind.planes).value, pixels}};
    });
    return behind;
}

gpu::Image shade_water(gpu::Graph& graph, const ViewSet& views, const ScreenInputs& screen, const GBuffer& surface,
                       const Waters& waters, const Lights& lights, const gpu::Image& hdr, const SsrSettings& ssr,
                       ReflectionTracer* fallback) {
    if (!waters) return hdr;
    const gpu::Image target = graph.create_image("hdr with water", hdr.description);
    const Queue rays = fallback != nullptr && ssr.enabled ? fallback->open("water.reflections") : Queue{};
    graph.compute("water",
                  {shaders::shade_water, shaders::ShadeWaterConstants{.light_features = lights.features(false, false)}},
                  views.pixels(), [=](gpu::Pass& pass) {
                      return ShadeWaterParameters{.screen = screen.read(pass),
                                                  .light = lights.read(pass),
                                                  .water = waters.read(pass),
                                                  .fallback = rays.append(pass),
                                                  .gbuffer = surface.sample(pass),
                                                  .source = pass.sample(hdr),
                                                  .target = pass.write(target),
                                                  .largest_value = largest_value(target),
                                                  .traces = ssr.enabled};
                  });
    if (rays.header) fallback->trace(rays, target, target);
    return target;
}

}  // namespace oriel

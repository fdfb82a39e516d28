#include "render/frame/probe_baker.h"

#include <algorithm>
#include <set>
#include <utility>

#include "render/probe/convolve.h"

namespace oriel {
namespace {

/// In the first round the probes give no light, so nothing in their boxes is lit by the sky. Each later one is lit by
/// the round before, which adds a bounce.
constexpr uint rounds = 3;
/// The probes of one graph have about as many pixels as one of this resolution, and are at most so many.
constexpr uint batch_resolution = 256;
constexpr uint largest_batch = 4;
/// A probe keeps its maps of another resolution if one of this many frames has used them.
constexpr std::uint64_t max_idle_frames = 8;

/// The settings of a bake. Only the world's appearance comes from the frame's, so that a probe is the same whichever
/// frame bakes it.
RenderSettings bake_settings(const RenderSettings& frame) {
    const uint resolution = frame.probes.resolution;
    RenderSettings settings;
    settings.lighting.mode = LightingMode::direct;
    if (frame.atmosphere.enabled) settings.atmosphere = frame.atmosphere;
    settings.atmosphere.sun_size = 0;  // the light stands for the disc
    if (frame.clouds.enabled) settings.clouds = frame.clouds;
    settings.water = frame.water;
    settings.fog.enabled = settings.particles.enabled = settings.overlay.enabled = false;
    settings.culling.occlusion = false;
    // Small views get small shadow maps, through which a sun would leak into the corners of a room.
    constexpr uint cascade_side = 384;
    constexpr uint full_view_side = 1440;  // a square view of this side gets the resolution as it is set
    settings.shadows.resolution = std::max(cascade_side * full_view_side / resolution, 1024u);
    settings.gtao.enabled = settings.ssr.enabled = false;
    settings.probes.resolution = resolution;
    return settings;
}

/// Submits one round of some probes, and fills `maps` with an entry for each.
Submission submit_round(RendererState& state, std::span<HeldProbe* const> probes, const RenderSettings& settings,
                        uint cut, ShadowAtlas& shadows, std::span<ProbeMaps> maps) {
    const uint resolution = settings.probes.resolution;
    std::vector<ViewProxy> views;
    std::vector<ViewExtras> extras;
    for (uint index = 0; index < probes.size() * probe_faces; ++index) {
        views.push_back(probe_face(probes[index / probe_faces]->set, index % probe_faces, resolution));
        views.back().cut = cut;
        extras.push_back({.id = ~std::uint64_t{index}});  // so that it has no other view's history
    }
    const FrameRequest request{.views = views, .settings = settings, .extras = extras};
    const std::vector<FrameGroup> groups = group_views(request);
    const SamplePass sample_pass{.drawn = {Output::linear},
                                 .convolve_probes = [&](gpu::Graph& graph, const ViewSet& set, gpu::Buffer linear) {
                                     for (uint index = 0; index < maps.size(); ++index) {
                                         maps[index] = convolve_probe(graph, set, index * probe_faces, linear);
                                     }
                                 }};
    Accumulation accumulation;
    const GroupPass only{groups.front(), sample_pass, accumulation, shadows};
    Submission submission(state, request, {&only, 1});
    shadows.commit({});
    return submission;
}

/// Waits for a round, and adds its time to a frame's as one pass. False if a queue overflowed.
bool collect(RendererState& state, Submission& submission, FrameReport& report) {
    RenderedFrame round{.views = std::vector<ViewPictures>(size_t{largest_batch} * probe_faces)};
    const bool whole = submission.collect(state, round);
    auto pass = std::ranges::find(report.passes, "probe.bake", &PassTiming::name);
    if (pass == report.passes.end()) pass = report.passes.insert(pass, {"probe.bake", "light"});
    pass->gpu_ms += round.report.gpu_ms;
    report.gpu_ms += round.report.gpu_ms;
    return whole;
}

}  // namespace

void ProbeBaker::bake(RendererState& state, const FrameRequest& request, std::span<const FrameGroup> groups,
                      bool checked, FrameReport& report) {
    if (state.rehearsal != nullptr) return;
    check_earlier(state, checked, report);
    ProbeStore& store = state.lighting.probes();
    if (store.empty() || groups.empty()) return;
    ++frame_;
    using Due = std::pair<RenderSettings, std::vector<HeldProbe*>>;
    std::vector<Due> due;
    std::set<std::pair<uint, WorldId>> seen;
    for (const FrameGroup& group : groups) {
        const RenderSettings& settings = group.settings;
        const bool is_direct = is_lit(plan_sample_passes(request, group).back().drawn, settings) &&
                               settings.lighting.mode == LightingMode::direct;
        if (!is_direct || !settings.probes.enabled) continue;
        const uint resolution = settings.probes.resolution;
        const RenderSettings wanted = bake_settings(settings);
        auto alike = std::ranges::find(due, wanted, &Due::first);
        if (alike == due.end()) alike = due.insert(alike, {wanted, {}});
        for (const ViewProxy& view : group.views) {
            if (!seen.emplace(resolution, view.world).second) continue;
            for (HeldProbe* held : store.of(view.world)) {
                ProbeBake& bake = held->bakes[resolution];
                bake.used_in = frame_;
                if (!bake.whole || !*bake.whole || *bake.settings != wanted) alike->second.push_back(held);
            }
        }
    }
    for (const auto& [settings, probes] : due) {
        if (!probes.empty()) bake_together(state, probes, settings, checked, request.still ? probe_cut : 0, report);
    }
}

void ProbeBaker::check_earlier(RendererState& state, bool wait, FrameReport& report) {
    gpu::Timeline& timeline = state.pool.device().timeline();
    while (!unchecked_.empty() && (wait || timeline.is_done(unchecked_.front().ticket))) {
        Unchecked round = std::move(unchecked_.front());
        unchecked_.pop_front();
        if (!collect(state, round.submission, report)) *round.whole = false;
    }
}

void ProbeBaker::bake_together(RendererState& state, std::span<HeldProbe* const> probes, const RenderSettings& settings,
                               bool checked, uint cut, FrameReport& report) {
    const uint resolution = settings.probes.resolution;
    const auto kept = std::make_shared<const RenderSettings>(settings);
    ShadowAtlas shadows;  // in the frame's own, these views would take the places of the frame's
    const auto whole = std::make_shared<bool>(false);
    for (HeldProbe* held : probes) {
        held->bakes[resolution] = {.whole = whole, .settings = kept, .used_in = frame_};
        std::erase_if(held->bakes, [&](const auto& entry) { return frame_ - entry.second.used_in > max_idle_frames; });
    }
    const size_t batch = std::clamp(batch_resolution * batch_resolution / (resolution * resolution), 1u, largest_batch);
    for (uint round = 0; round < rounds; ++round) {
        std::vector<ProbeMaps> maps(probes.size());
        for (size_t first = 0; first < probes.size();) {
            const size_t count = std::min(batch, probes.size() - first);
            Submission submission = submit_round(state, probes.subspan(first, count), settings, cut, shadows,
                                                 std::span(maps).subspan(first, count));
            if (!checked) {
                unchecked_.push_back({std::move(submission), state.pool.device().timeline().latest(), whole});
            } else if (!collect(state, submission, report)) {
                continue;
            }
            first += count;
        }
        for (size_t index = 0; index < probes.size(); ++index) {
            probes[index]->bakes[resolution].maps = std::move(maps[index]);
        }
    }
    *whole = true;
}

}  // namespace oriel

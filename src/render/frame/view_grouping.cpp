#include "render/frame/view_grouping.h"

#include <algorithm>

#include "proxy/post_assets.h"
#include "render/frame/sample_passes.h"
#include "render/host/user_pass.h"
#include "render/scene/gpu_scene.h"
#include "render/screen_space/screen.h"

namespace oriel {
namespace {

uint face_count(const ViewExtras& extras) {
    return extras.distortion ? extras.distortion->face_count() : 1;
}

/// Per-pixel passes run at a group's largest size for each of its views.
struct Footprint {
    uint style = 0;
    dvec2 largest{0};
    double pixels = 0;
    double views = 0;

    Footprint with(const dvec2& size) const {
        return {style, glm::max(largest, size), pixels + size.x * size.y, views + 1};
    }
    double idle_threads() const { return largest.x * largest.y * views - pixels; }
    /// Whether few threads would be idle, both in all and for this one view's sake.
    bool suits(const dvec2& size) const {
        constexpr double cost_of_a_group = 1 << 19;  // in idle threads
        const double idle = with(size).idle_threads();
        return idle <= with(size).pixels / 2 + cost_of_a_group &&
               idle - idle_threads() <= size.x * size.y + cost_of_a_group;
    }
};

FrameGroup empty_group(const FrameRequest& request, const ViewExtras& extras) {
    const ViewStyle* style = request.styles.empty() ? nullptr : &request.styles[extras.style];
    FrameGroup group{{.passes = style && !extras.is_implied ? style->passes.get() : nullptr,
                      .post = style ? style->post.get() : nullptr,
                      .captures = extras.capture != nullptr,
                      .distorts = extras.distortion != nullptr,
                      .faces = face_count(extras),
                      .beams = extras.beams.get()},
                     style ? style->settings : request.settings};
    group.is_implied = extras.is_implied;
    group.turn = extras.turn;
    if (group.faces > 1) group.settings.overlay.hud = false;
    // Real-time frames have no rolling shutter and no noise, and what is not a camera's picture has no blur either.
    const bool is_photograph = !extras.is_implied && !extras.beams && group.settings.debug.view == DebugView::none;
    if (!is_photograph || !request.still) {
        group.settings.shutter.readout = 0;
        group.settings.noise.enabled = false;
    }
    if (!is_photograph) group.settings.depth_of_field.aperture = group.settings.shutter.open = 0;
    if (group.settings.debug.view != DebugView::none) {
        group.settings.tonemap.tone_operator = ToneOperator::linear;
        group.settings.exposure = {.automatic = false};
        group.settings.antialiasing.mode = AntialiasingMode::none;
        group.settings.bloom = {};
        group.settings.grade = {};
        group.post = nullptr;
    }
    return group;
}

bool has_only_surfaces(const FrameRequest& request, const GpuScene& scene, const ViewProxy& view,
                       const ViewExtras& extras) {
    const ViewStyle* style = request.styles.empty() ? nullptr : &request.styles[extras.style];
    const RenderSettings& settings = style != nullptr ? style->settings : request.settings;
    const bool has_media =
        settings.atmosphere.enabled || settings.clouds.enabled || (settings.fog.enabled && settings.fog.density > 0);
    const bool has_passes = style != nullptr && style->passes && !style->passes->passes.empty();
    return request.still && !has_media && !has_passes && !extras.capture && !extras.overlays && extras.picks.empty() &&
           scene.effects().of(view.world).empty() && !scene.decals().has_any(view.world);
}

/// Maps are faster than rays among plants, and have a crowded world's new instances before its tree does.
SunShadows sun_shadows(const FrameRequest& request, GpuScene& scene, const ViewProxy& view, const ViewExtras& extras) {
    const RenderSettings& settings = request.styles.empty() ? request.settings : request.styles[extras.style].settings;
    if (settings.shadows.method != ShadowMethod::automatic)
        return settings.shadows.method == ShadowMethod::maps ? SunShadows::maps : SunShadows::rays;
    // This counts all worlds, on which a still must not depend.
    const InstanceStore::Census census = request.still ? InstanceStore::Census{} : scene.instances().census();
    if (!census.is_crowded() && view.cut == 0 && census.terrain == 0 && !scene.scatter().has_any(view.world))
        return SunShadows::rays;
    return scene.instances().has_props(view.world) ? SunShadows::maps_and_rays : SunShadows::maps;
}

/// True if no pass between the visibility buffer and the tone curve would read more than its own pixel.
bool can_fuse(const FrameRequest& request, const FrameGroup& group) {
    if (!group.has_only_surfaces) return false;
    if (!request.outputs.empty() && !request.outputs.has_color()) return true;
    const RenderSettings& settings = group.settings;
    return settings.debug.view == DebugView::none && path_samples(request, group) == 0 && !settings.gtao.enabled &&
           !settings.ssr.enabled && !settings.bloom.enabled && !settings.exposure.adapts() && !settings.blurs() &&
           (group.post == nullptr || group.post->materials.empty());
}

}  // namespace

std::optional<ViewProxy> FrameGroup::given_previous(std::size_t index) const {
    if (!earlier_views.empty()) return earlier_views[index];
    const ViewExtras& own = *extras[index];
    if (own.previous && own.distortion) return face_view(*own.previous, *own.distortion, keys[index].face);
    return own.previous;
}

std::vector<FrameGroup> group_views(const FrameRequest& request, GpuScene* scene) {
    static const ViewExtras plain;
    std::vector<FrameGroup> groups;
    std::vector<Footprint> footprints;
    for (uint index = 0; index < request.views.size(); ++index) {
        const ViewProxy& view = request.views[index];
        const ViewExtras& extras = request.extras.empty() ? plain : request.extras[index];
        // This chooses a view's passes, so it must not depend on the other views of its group.
        const bool only_surfaces = scene != nullptr && has_only_surfaces(request, *scene, view, extras);
        const SunShadows suns = scene != nullptr ? sun_shadows(request, *scene, view, extras) : SunShadows::rays;
        const auto fits = [&](size_t place) {
            return groups[place].turn == extras.turn && groups[place].suns == suns &&
                   groups[place].is_implied == extras.is_implied && footprints[place].style == extras.style &&
                   groups[place].has_only_surfaces == only_surfaces &&
                   groups[place].captures == (extras.capture != nullptr) &&
                   groups[place].distorts == (extras.distortion != nullptr) &&
                   groups[place].faces == face_count(extras) && groups[place].beams == extras.beams.get() &&
                   footprints[place].suits(view.size) &&
                   is_large_picture(groups[place].views[0].size) == is_large_picture(view.size);
        };
        size_t place = 0;
        while (place < groups.size() && !fits(place)) ++place;
        if (place == groups.size()) {
            FrameGroup& added = groups.emplace_back(empty_group(request, extras));
            added.has_only_surfaces = only_surfaces;
            added.suns = suns;
            added.fuses = can_fuse(request, added);
            footprints.push_back({.style = extras.style});
        }
        FrameGroup& group = groups[place];
        for (uint face = 0; face < group.faces; ++face) {
            footprints[place] = footprints[place].with(view.size);
            group.members.push_back(index);
            group.views.push_back(extras.distortion ? face_view(view, *extras.distortion, face) : view);
            group.extras.push_back(&extras);
            group.keys.push_back({view.world, extras.id.has_value(), extras.id.value_or(index), 0, face});
        }
    }
    std::ranges::stable_sort(groups, {},
                             [](const FrameGroup& group) { return std::pair(group.turn, !group.captures); });
    return groups;
}

FrameGroup repeated(const FrameGroup& group, uint count) {
    FrameGroup all = group;
    const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    for (uint repeat = 1; repeat < count; ++repeat) {
        append(all.members, group.members);
        append(all.views, group.views);
        append(all.extras, group.extras);
        for (const ViewKey& key : group.keys) all.keys.emplace_back(key).repeat = repeat;
    }
    return all;
}

FrameGroup part_of(const FrameGroup& group, std::size_t first, std::size_t count) {
    const auto cut = [&](const auto& list) { return std::vector(list.begin() + first, list.begin() + first + count); };
    return {{group.passes, group.post, group.captures, group.distorts, group.faces, group.beams, cut(group.members),
             cut(group.views), cut(group.extras), cut(group.keys)},
            group.settings,
            group.has_only_surfaces,
            group.fuses,
            group.is_implied,
            group.turn,
            group.suns};
}

}  // namespace oriel

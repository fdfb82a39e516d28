#include "engine/frame/post_styles.h"

#include <algorithm>

#include "engine/internals.h"
#include "scene/components/post_volume.h"
#include "scene/post/post_blend.h"

namespace oriel::inline v1 {
namespace {

/// All that a view's new style follows from.
struct Cause {
    uint style = 0;
    scene::PostFiles* files = nullptr;
    std::optional<float> exposure;
    std::vector<std::pair<const PostVolume*, float>> volumes;

    auto operator<=>(const Cause&) const = default;
};

/// The volumes of a frame's worlds.
class Volumes {
public:
    std::vector<std::pair<const PostVolume*, float>> around(scene::World& world, const dvec3& eye) {
        if (world.holders<scene::component::PostVolume>().empty()) return {};
        const auto [entry, is_new] = by_world_.try_emplace(&world);
        if (is_new) entry->second = scene::post_volumes(*Settled(world));
        std::vector<std::pair<const PostVolume*, float>> weights;
        for (const scene::PlacedVolume& placed : entry->second) {
            if (const float weight = placed.weight_at(eye); weight > 0)
                weights.emplace_back(placed.volume.get(), weight);
        }
        return weights;
    }

private:
    std::map<const scene::World*, std::vector<scene::PlacedVolume>> by_world_;
};

/// The new styles, of which no two are equal.
class StyleList {
public:
    uint style_for(const Cause& cause, const Settings& given) {
        if (const auto found = by_cause_.find(cause); found != by_cause_.end()) return found->second;
        scene::check_exposure(Internals::values(given).exposure, "exposure.");
        scene::PostBlend blend(Internals::values(given));
        for (const auto& [volume, weight] : cause.volumes) blend.blend(*volume, weight, *cause.files);
        if (cause.exposure) blend.fix_exposure(*cause.exposure);
        std::shared_ptr<const PostAssets> assets = blend.load(*cause.files);
        const auto place = uint(std::ranges::find(blends_, blend) - blends_.begin());
        if (place == blends_.size()) {
            styles.push_back({.settings = blend.settings(), .post = std::move(assets)});
            settings.push_back(cause.volumes.empty() ? given : Internals::make_settings(blend.settings()));
            blends_.push_back(std::move(blend));
        }
        return by_cause_[cause] = place;
    }

    std::vector<ViewStyle> styles;
    std::vector<Settings> settings;

private:
    std::vector<scene::PostBlend> blends_;
    std::map<Cause, uint> by_cause_;
};

}  // namespace

std::vector<Settings> PostStyles::restyle(FrameOrder& order, std::span<const View> views,
                                          std::span<const Settings> styles) {
    Volumes volumes;
    StyleList list;
    for (std::size_t index = 0; index < views.size(); ++index) {
        scene::World& world = Internals::state(views[index].scene)->world;
        uint& style = order.extras[index].style;
        const auto files =
            files_.try_emplace({world.confine_to, world.has_placeholders}, world.confine_to, world.has_placeholders);
        Cause cause{style, &files.first->second, views[index].exposure};
        if (order.styles[style].settings.post.volumes) cause.volumes = volumes.around(world, order.views[index].eye);
        style = list.style_for(cause, styles[style]);
    }
    for (auto& [folder, files] : files_) files.end_frame();
    order.styles = std::move(list.styles);
    return std::move(list.settings);
}

}  // namespace oriel::inline v1

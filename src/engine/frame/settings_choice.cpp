#include "engine/frame/settings_choice.h"

namespace oriel::inline v1 {

const Settings& SettingsChoice::given_to(const View& view) {
    const Settings& given = view.settings ? *view.settings : of_frame_;
    if (!Internals::is_blank(given)) return given;
    const auto [entry, is_new] = of_scenes_.try_emplace(Internals::state(view.scene).get());
    if (is_new) entry->second = view.scene.settings();
    return entry->second;
}

const Settings& SettingsChoice::of(const View& view) {
    const Settings& given = given_to(view);
    if (view.camera.post_materials.empty()) return given;
    const auto [entry, is_new] = with_materials_.try_emplace({&Internals::values(given), view.camera.post_materials});
    if (!is_new) return entry->second;
    RenderSettings values = Internals::values(given);
    std::ranges::move(post_materials_of(view.camera), std::back_inserter(values.post.materials));
    return entry->second = Internals::make_settings(values);
}

}  // namespace oriel::inline v1

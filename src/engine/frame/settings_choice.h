#pragma once

#include <oriel/frame.h>

#include <map>

#include "engine/internals.h"

namespace oriel::inline v1 {

/// Chooses the settings of a frame's views. What it returns lasts as long as it does.
class SettingsChoice {
public:
    explicit SettingsChoice(const Settings& of_frame) : of_frame_(of_frame) {}

    /// The view's own, or else the frame's, or else its scene's.
    const Settings& given_to(const View& view);
    /// The same, with the post materials of the view's camera.
    const Settings& of(const View& view);

private:
    const Settings& of_frame_;
    std::map<const Internals::SceneState*, Settings> of_scenes_;
    std::map<std::pair<const RenderSettings*, std::string_view>, Settings> with_materials_;
};

}  // namespace oriel::inline v1

// Drawing through the public API, on one engine that all the tests of a program share. Validation is on, and any
// message of it fails the test that drew.
#pragma once

#include <oriel/oriel.h>

#include <algorithm>
#include <cmath>

#include "support/same_pictures.h"
#include "support/surroundings.h"

namespace oriel::test {

/// But for those of the previous picture, which real-time frames lack.
inline const std::vector<Output> all_outputs = [] {
    std::vector<Output> outputs;
    for (const OutputInfo& info : output_table) {
        if (!info.name.starts_with("forward_")) outputs.push_back(info.output);
    }
    return outputs;
}();

inline Engine& shared_engine() {
    // Never destroyed: the validation layer's own statics may go first at exit.
    static Engine& engine = *new Engine({.device = test_device(), .validation = true});
    return engine;
}

inline void expect_no_validation_messages() {
    for (const std::string& message : shared_engine().take_validation_messages()) ADD_FAILURE() << message;
}

/// Loads a model or a scene file without the model cache.
inline Scene load(const std::filesystem::path& file) {
    return Scene::load(file, {.cache_folder = {}});
}

/// Direct light with shadow maps, where the settings leave those open. A CPU compiles its shaders fastest.
inline Settings plainly_lit(Settings settings = {}) {
    if (settings.get("lighting.mode") == "auto") settings.set("lighting.mode", "direct");
    if (settings.get("shadows.method") == "auto") settings.set("shadows.method", "maps");
    return settings;
}

/// One unfiltered sample a pixel of such light, which keeps tests quick and edges comparable.
inline Settings one_sample(const Settings& settings = {}) {
    return plainly_lit(settings).set("antialiasing.samples", 1).set("antialiasing.mode", "none");
}

/// A still with every output.
inline Frame draw(std::span<const View> views, const Settings& settings = one_sample()) {
    Frame frame = shared_engine().render_still(views, settings, all_outputs);
    expect_no_validation_messages();
    return frame;
}

inline Pictures draw(const View& view, const Settings& settings = one_sample()) {
    return std::move(draw({&view, 1}, settings).views.front());
}

/// From the scene's default camera, with its own settings but one sample a pixel.
inline Pictures draw(const Scene& scene, Size size = {64, 64}) {
    return draw({scene, scene.default_camera(size), size}, one_sample(scene.settings()));
}

inline Pictures draw_file(const std::filesystem::path& file, Size size = {64, 64}) {
    return draw(load(file), size);
}

/// The pixels at which something is hit.
inline std::size_t covered_pixels(const Pictures& pictures) {
    return pictures.ids.size() - std::ranges::count(pictures.ids, 0u);
}

struct Difference {
    double mean = 0;
    double max = 0;
};

/// Of absolute values, channel by channel. Infinite if the lengths differ or a value is not a number.
template <class Value>
Difference difference(const std::vector<Value>& one, const std::vector<Value>& other) {
    if (one.empty() || one.size() != other.size()) return {INFINITY, INFINITY};
    Difference result;
    for (std::size_t i = 0; i < one.size(); ++i) {
        const double gap = std::abs(double(one[i]) - double(other[i]));
        if (std::isnan(gap)) return {INFINITY, INFINITY};
        result.mean += gap / double(one.size());
        result.max = std::max(result.max, gap);
    }
    return result;
}

}  // namespace oriel::test

// Glowing cards in a black world, placed in pixels.
#pragma once

#include <gmock/gmock.h>

#include "support/engine.h"
#include "support/refusal.h"

namespace oriel::test {

inline double to_srgb(double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

inline double from_srgb(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

inline Color grey(double light) {
    return {float(light), float(light), float(light)};
}

/// With no filter, meter or tone curve, and none of the passes that cards do not need.
inline Settings plain() {
    Settings settings = one_sample().set("exposure.auto", false).set("tonemap.operator", "linear");
    return settings.set("gtao.enabled", false).set("ssr.enabled", false).set("shadows.enabled", false);
}

/// The point (x, -y, z) lies at (x, y) in its view.
struct Board {
    explicit Board(Size size = {64, 48})
        : view{Scene::parse(R"({"environment": {"intensity": 0}})"),
               {.position = {size.width / 2.0, size.height / -2.0, 16},
                .projection = Projection::orthographic,
                .height = double(size.height),
                .near_plane = 1,
                .far_plane = 32},
               size} {}

    static Material glow(Color light) {
        return Material::create({.base_color = {0, 0, 0}, .emissive = light, .unlit = true});
    }

    /// Around its centre.
    Entity card(Color light, double x, double y, double width, double height, double z = 0, double radians = 0) {
        Entity entity = view.scene.create();
        entity.set_mesh(box, glow(light)).set_position({x, -y, z}).set_scale({width, height, 0.1});
        return entity.set_rotation({0, 0, std::sin(radians / 2), std::cos(radians / 2)});
    }
    Entity wall(Color light) { return card(light, 0, 0, 4000, 4000, -8); }

    Pictures still(const Settings& settings, const std::vector<Output>& outputs = {Output::display}) const {
        return checked(shared_engine().render_still(view, settings, outputs));
    }
    Pictures frame(const Settings& settings, const std::vector<Output>& outputs = {Output::display}) const {
        return checked(shared_engine().render_frame(view, settings, outputs));
    }
    /// The last of some frames.
    Pictures frames(int count, const Settings& settings, const std::vector<Output>& outputs = {Output::display}) const {
        for (int index = 1; index < count; ++index) frame(settings, outputs);
        return frame(settings, outputs);
    }

    static Pictures checked(Frame frame) {
        expect_no_validation_messages();
        return std::move(frame.views.front());
    }

    View view;
    Mesh box = Mesh::box();
};

inline int shown(const Pictures& pictures, std::size_t x, std::size_t y, std::size_t channel = 1) {
    return pictures.display.at((y * pictures.size.width + x) * 4 + channel);
}

inline double radiance(const Pictures& pictures, std::size_t x, std::size_t y, std::size_t channel = 1) {
    return pictures.linear.at((y * pictures.size.width + x) * 4 + channel);
}

/// Within a level of some sRGB values from 0 to 1.
inline void expect_shown(const Pictures& pictures, std::size_t x, std::size_t y, std::array<double, 3> encoded) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
        EXPECT_NEAR(shown(pictures, x, y, channel), 255 * std::clamp(encoded[channel], 0.0, 1.0), 1)
            << "channel " << channel << " at " << x << ", " << y;
    }
}

inline bool has_pass(const Frame& frame, const std::string& prefix) {
    return std::ranges::any_of(frame.statistics.passes,
                               [&](const PassTime& pass) { return pass.name.starts_with(prefix); });
}

}  // namespace oriel::test

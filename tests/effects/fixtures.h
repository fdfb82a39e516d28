// What the tests of water and particles share.
#pragma once

#include <gmock/gmock.h>

#include <array>

#include "support/engine.h"

namespace oriel::test {

using Rgba = std::array<float, 4>;

/// Some entities, as JSON, under a sky that is evenly `sky` nits.
inline Scene under_even_sky(const std::string& sky, const std::string& entities) {
    const std::string color = "[" + sky + "," + sky + "," + sky + "]";
    return Scene::parse(R"({"environment": {"gradient": {"zenith": )" + color + R"(, "horizon": )" + color +
                        R"(, "ground": )" + color + R"(}}, "entities": [)" + entities + "]}");
}

inline Rgba linear_at(const Pictures& pictures, std::size_t x, std::size_t y) {
    const std::size_t first = (y * pictures.size.width + x) * 4;
    return {pictures.linear.at(first), pictures.linear.at(first + 1), pictures.linear.at(first + 2),
            pictures.linear.at(first + 3)};
}

inline Camera looking(const Vec3& eye, const Vec3& target) {
    return Camera{}.look_at(eye, target);
}

inline Camera parallel(const Vec3& eye, const Vec3& target, double height) {
    return Camera{.projection = Projection::orthographic, .height = height}.look_at(eye, target);
}

/// The middle pixel of a view that looks along its axis.
inline Rgba seen_along(const Scene& scene, const Camera& camera, const Settings& settings = one_sample()) {
    return linear_at(draw({scene, camera, {33, 33}}, settings), 16, 16);
}

inline Settings with(const char* path, const char* value) {
    return one_sample().set(path, value);
}

/// Views of two scenes, of several kinds and sizes.
inline std::vector<View> mixed_views(const Scene& one, const Scene& other) {
    Camera off_axis = looking({0, 1.5, 6}, {0, 0, 0});
    off_axis.field_of_view = FieldOfView{-0.2, 0.6, 0.3, -0.5};
    return {{one, looking({3, 2, 5}, {0, 0, 0}), {70, 50}},
            {other, parallel({4, 4, 4}, {0, 0, 0}, 6), {61, 47}},
            {one, off_axis, {64, 64}},
            {other, looking({1, -0.5, 4}, {0, 0.5, 0}), {55, 60}}};
}

inline void expect_batch_to_equal_singles(const std::vector<View>& views) {
    const Frame batch = draw(views);
    for (std::size_t index = 0; index < views.size(); ++index) {
        EXPECT_TRUE(same_pictures(batch.views[index], draw(views[index]))) << "view " << index;
    }
}

}  // namespace oriel::test

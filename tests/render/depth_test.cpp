// Depth, normals and ties.
#include <gmock/gmock.h>

#include "support/stage.h"

namespace oriel::test {
namespace {

struct PixelRay {
    dvec3 origin;
    dvec3 direction;  // one metre along the view's axis
};

PixelRay ray_through(const ViewProxy& view, size_t index) {
    const size_t row = index / view.size.x;
    const dvec2 pixel(index % view.size.x, row);
    const dvec2 offset = (pixel + 0.5 - dvec2(view.size) / 2.0) / double(view.size.y);
    const dvec3 across = view.world_from_view * dvec3(offset.x, -offset.y, 0);
    const dvec3 ahead = -view.world_from_view[2];
    if (view.lens.orthographic) return {view.eye + across * view.lens.height, ahead};
    return {view.eye, ahead + across * 2.0 * std::tan(view.lens.vertical_fov_radians / 2)};
}

/// Checks a picture of the square floor y = 0. A sample may be off by 0.01 pixel, which at a grazing angle is far.
void expect_floor(const ViewProxy& view, const ViewPictures& pictures, double half_width) {
    const auto distance = [&](size_t index) {
        const PixelRay ray = ray_through(view, index);
        return -ray.origin.y / ray.direction.y;
    };
    const double rounding = 1e-6 * half_width;  // of the corners, as floats that are transformed and clipped
    size_t hits = 0;
    for (size_t index = 0; index + view.size.x < pictures.depth.size(); ++index) {
        const PixelRay ray = ray_through(view, index);
        const double t = distance(index);
        const dvec3 point = glm::abs(ray.origin + ray.direction * t);
        const double edge = std::max(std::max(point.x, point.z) / half_width, t / view.lens.far);
        if (std::abs(edge - 1) < 0.02 || std::abs(t / view.lens.near - 1) < 0.02) continue;
        if (t < view.lens.near || edge > 1) {
            ASSERT_EQ(pictures.depth[index], 0) << "pixel " << index;
            continue;
        }
        ++hits;
        const double per_pixel = std::abs(distance(index + view.size.x) - t) * t / distance(index + view.size.x);
        ASSERT_NEAR(pictures.depth[index], t, 0.01 * per_pixel + 1e-5 * t + rounding / std::abs(ray.direction.y))
            << "pixel " << index;
    }
    EXPECT_GT(hits, pictures.depth.size() / 10);
}

TEST(Depth, MatchesAnalyticRaysForEveryLensAndTriangleSize) {
    const Lens lenses[] = {{}, {.near = 3, .far = 7}, {.orthographic = true, .height = 8, .near = 2.5, .far = 9}};
    for (const uint segments : {1, 12, 150}) {
        Stage stage;
        stage.place(stage.add(make_plane(vec2(10), segments)), stage.add(MaterialData{}));
        for (const Lens& lens : lenses) {
            const ViewProxy view = looking({2, 1.7, 4}, {0, 0, 0.5}, {201, 133}, {}, lens);
            for (const RasterMode mode : raster_modes) {
                SCOPED_TRACE(testing::Message()
                             << segments << " segments, near " << lens.near << ", mode " << int(mode));
                stage.settings.raster.mode = mode;
                expect_floor(view, stage.draw(view), 5);
            }
        }
    }
}

TEST(Depth, AFloorOfTwoTrianglesTenKilometresWideIsRight) {
    Stage stage;
    stage.place(stage.add(make_plane(vec2(10'000))), stage.add(MaterialData{}));
    for (const dvec3 target : {dvec3(0, 1.2, -10), dvec3(7, 0, 7), dvec3(0.4, 0, 0.1)}) {
        const ViewProxy view = looking({0.3, 1.7, 0.2}, target, {320, 180});
        expect_floor(view, stage.draw(view), 5000);
    }
}

TEST(Depth, AloneItEqualsDepthDrawnWithIds) {
    Stage stage;
    add_clutter(stage, 1, 60);
    const ViewProxy view = looking({6, 2, 9}, {0, 0, 0}, {131, 97});
    for (const RasterMode mode : raster_modes) {
        stage.settings.raster.mode = mode;
        EXPECT_TRUE(stage.draw(view, {Output::depth}).depth == stage.draw(view).depth) << "mode " << int(mode);
    }
}

TEST(Depth, AndNormalsOfAStretchedMirroredSphereMatchTheEllipsoid) {
    for (const dvec3 radii : {dvec3(1, 0.5, 1.5), dvec3(-1, 0.5, 1.5)}) {
        Stage stage;
        stage.place(stage.add(make_sphere(1, 128)), stage.add(MaterialData{}), placed(dvec3(0), radii));
        const ViewProxy view = looking({2, 2, 3}, {0, 0, 0}, {96, 96});
        const ViewPictures pictures = stage.draw(view, {Output::depth, Output::normal});
        size_t hits = 0;
        for (size_t index = 0; index < pictures.depth.size(); ++index) {
            const PixelRay ray = ray_through(view, index);
            const dvec3 from = ray.origin / radii, along = ray.direction / radii;
            const double nearest = -glm::dot(from, along) / glm::dot(along, along);
            const double miss = glm::length(from + along * nearest);
            ASSERT_TRUE(miss < 1.001 || pictures.depth[index] == 0);
            if (miss > 0.95) continue;
            ++hits;
            const double t = nearest - std::sqrt(1 - miss * miss) / glm::length(along);
            ASSERT_NEAR(pictures.depth[index], t, 0.003);
            const dvec3 normal(pictures.normal[index * 3], pictures.normal[index * 3 + 1],
                               pictures.normal[index * 3 + 2]);
            ASSERT_LT(glm::distance(normal, glm::normalize((from + along * t) / radii)), 0.01);
        }
        EXPECT_GT(hits, 1000);
    }
}

TEST(Depth, FarFromTheOriginThePictureIsTheSame) {
    std::vector<ViewPictures> pictures;
    for (const double shift : {0.0, 6'378'137.123}) {
        Stage stage;
        stage.place(stage.add(make_sphere(0.05f)), stage.add(MaterialData{}), placed(dvec3(shift)));
        pictures.push_back(stage.draw(looking(dvec3(0.1, 0.05, 0.2) + shift, dvec3(shift), {64, 64})));
    }
    EXPECT_EQ(pictures[0].ids, pictures[1].ids);
    EXPECT_GT(std::ranges::count(pictures[0].ids, 1), 500);
    EXPECT_THAT(pictures[1].depth, testing::Pointwise(testing::FloatNear(2e-4f), pictures[0].depth));
}

TEST(Depth, OfCoplanarCopiesTheHighestIdWinsWhateverTheirSlots) {
    constexpr uint copies = 150;
    for (uint seed = 0; seed < 3; ++seed) {
        Stage stage;
        const MeshId meshes[] = {stage.add(make_sphere(1, 24)), stage.add(make_box(vec3(1.5f)))};
        const MaterialId materials[] = {stage.add(MaterialData{}), stage.add(MaterialData{.alpha_masked = true}),
                                        stage.add(MaterialData{.blending = Blending::alpha})};
        std::vector<InstanceProxy> instances;
        instances.reserve(copies);
        for (uint i = 0; i < copies; ++i)
            instances.push_back(stage.proxy(meshes[i % 2], materials[seed == 0 ? i % 3 : i % 3 % 2], dmat4(1)));
        std::ranges::shuffle(instances, std::mt19937(seed));
        for (const InstanceProxy& instance : instances) stage.apply(command::AddInstances{{}, {instance}});
        stage.settings.raster.mode = raster_modes[seed];
        const ViewProxy view = looking({2, 1, 2}, {0, 0, 0}, {128, 128});
        const std::vector<uint> ids = stage.draw(view).ids;
        EXPECT_TRUE(stage.draw(view, {Output::ids}, false).ids == ids) << "in real time";
        EXPECT_EQ(std::set(ids.begin(), ids.end()), (std::set<uint>{0, copies - 1, copies}));
    }
}

}  // namespace
}  // namespace oriel::test

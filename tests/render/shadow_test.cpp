// Shadows against rays cast on the CPU.
#include <gmock/gmock.h>

#include "support/gltf/animated.h"
#include "support/puppet.h"
#include "support/shade.h"

namespace oriel::test {
namespace {

constexpr uint floor_id = 1;
const dvec3 far_away(6378137.123, -1234567.891, 2345678.912);

/// A scene's place and size. Tests are written in its units.
struct Site {
    dvec3 origin{0};
    double scale = 1;

    dvec3 at(const dvec3& point) const { return origin + point * scale; }
    dvec3 local(const dvec3& point) const { return (point - origin) / scale; }
    dmat4 put(const dvec3& point, const dvec3& size = dvec3(1)) const { return placed(at(point), size * scale); }
    ViewProxy view(const dvec3& eye, const dvec3& target, uvec2 size) const {
        return looking(at(eye), at(target), size, {}, {.near = 0.01 * scale});
    }
    LightData scaled(LightData light) const {
        if (light.type != LightType::directional) light.intensity *= float(scale * scale);
        light.range *= float(scale);
        return light;
    }
};

const Site sites[] = {{}, {.scale = 1e-4}, {.scale = 1e5}, {.origin = far_away}};
const LightData sun{.type = LightType::directional};
const LightData lights[] = {sun,
                            {.intensity = 20},
                            {.intensity = 20, .range = 30},
                            {.type = LightType::spot, .intensity = 20, .outer_cone_radians = 0.7f},
                            {.type = LightType::spot, .intensity = 20, .range = 30, .outer_cone_radians = 1.5f}};

void add_floor(DarkStage& stage, const Site& site = {}, WorldId world = {}) {
    stage.place(stage.add(make_plane(vec2(40))), stage.matte, site.put(dvec3(0)), world);
}

bool ray_meets(const Box& box, double margin, const dvec3& start, const dvec3& direction) {
    const dvec3 a = (box.min - margin - start) / direction;
    const dvec3 b = (box.max + margin - start) / direction;
    const dvec3 entry = glm::min(a, b);
    const dvec3 exit = glm::max(a, b);
    return std::max({entry.x, entry.y, entry.z, 0.0}) <= std::min({exit.x, exit.y, exit.z});
}

/// The floor is dark where a ray to the light meets the box shrunk by `margin`, and lit where it misses the box grown
/// by that. What lies between adds up to the true shadow's area.
void expect_shadow_of(const Box& box, double margin, const Shade& shade, const Site& site, const LightData& light,
                      const dvec3& source) {
    uint dark = 0;
    uint wrong = 0;
    double true_area = 0;
    double drawn_area = 0;
    for (size_t pixel = 0; pixel < shade.size(); ++pixel) {
        if (shade.pictures.ids[pixel] != floor_id || !shade.faces_light(pixel)) continue;
        const dvec3 point = site.local(shade.position(pixel));
        const dvec3 to_light = light.type == LightType::directional ? source : source - point;
        const double share = shade.lit_share(pixel);
        true_area += ray_meets(box, 0, point, to_light);
        drawn_area += 1 - share;
        if (ray_meets(box, -margin, point, to_light)) {
            ++dark;
            wrong += share > 0.01;
        } else if (!ray_meets(box, margin, point, to_light)) {
            wrong += share < 0.99;
        }
    }
    EXPECT_GT(dark, 100);
    EXPECT_EQ(wrong, 0);
    EXPECT_NEAR(drawn_area / true_area, 1, 0.04);
}

const Box block{{-0.6, 0, -0.5}, {0.6, 1.2, 0.5}};
const dvec3 lamp_place(-2.5, 3.5, -1.5);

void add_block(DarkStage& stage, const Site& site = {}, const Box& box = block) {
    stage.place(stage.add(make_box()), stage.matte, site.put(box.center(), box.max - box.min));
}

// The block stands on the floor, so this also finds a shadow that has come loose from its foot.
TEST(Shadows, EdgesLandWhereGeometrySaysForEveryLightAtAnyScaleAndPlace) {
    for (const Site& site : sites) {
        DarkStage stage;
        add_floor(stage, site);
        add_block(stage, site);
        for (const LightData& light : lights) {
            SCOPED_TRACE(testing::Message() << "site " << &site - sites << ", light " << &light - lights);
            stage.light(0, site.scaled(light), shining(site.at(lamp_place), site.origin));
            const Shade shade(stage, site.view({2.5, 3.5, 3}, {0.6, 0, 0.4}, {240, 180}));
            expect_shadow_of(block, 0.15, shade, site, light, lamp_place);
        }
    }
}

TEST(Shadows, EveryKindOfViewAndRasterizerGetsThem) {
    const ViewProxy plain = Site().view({2.5, 3.5, 3}, {0.6, 0, 0.4}, {200, 150});
    ViewProxy flat = plain;
    flat.lens = {.orthographic = true, .height = 4, .near = 0, .far = 50};
    ViewProxy skewed = plain;
    skewed.edges = dvec4(-0.2, 0.6, -0.5, 0.2);
    ViewProxy distant = Site().view({50, 70, 60}, {0.6, 0, 0.4}, plain.size);
    distant.lens.vertical_fov_radians = 0.04;
    DarkStage stage;
    add_floor(stage);
    add_block(stage);
    stage.light(0, sun, shining(lamp_place, dvec3(0)));
    for (const ViewProxy& view : {flat, skewed, distant}) {
        SCOPED_TRACE(view.lens.orthographic ? "orthographic" : view.edges ? "asymmetric" : "telephoto");
        expect_shadow_of(block, 0.2, Shade(stage, view), {}, sun, lamp_place);
    }
    for (const RasterMode mode : raster_modes) {
        stage.settings.raster.mode = mode;
        expect_shadow_of(block, 0.15, Shade(stage, plain), {}, sun, lamp_place);
    }
}

TEST(Shadows, ACubeHasNoSeamsAndNoBlindSide) {
    DarkStage stage;
    const MeshId ball = stage.add(make_sphere(1, 32));
    stage.place(ball, stage.add(two_sided({.metallic = 0})), placed(dvec3(0), dvec3(5)));
    stage.light(0, {}, shining({0.3, 0.2, 0.1}, dvec3(0)));
    for (const double expected : {1.0, 0.0}) {
        for (const dvec3& toward : {dvec3(1, 1, 1), dvec3(-1, -1, 1), dvec3(1, -1, -1), dvec3(-1, 1, -1)}) {
            const Shade shade(stage, looking(toward * 0.8, toward, {64, 64}, {}, {.vertical_fov_radians = 2.2}));
            for (size_t pixel = 0; pixel < shade.size(); ++pixel) ASSERT_NEAR(shade.lit_share(pixel), expected, 0.01);
        }
        // The lamp sees only the back of its shade.
        stage.place(ball, stage.matte);
    }
}

TEST(Shadows, ACasterFarOutsideTheViewStillCasts) {
    const dvec3 to_sun(-0.3, 1, 0.2);
    const Box cloud{to_sun * 5000.0 - 0.7, to_sun * 5000.0 + 0.7};
    DarkStage stage;
    add_floor(stage);
    add_block(stage, {}, cloud);
    stage.light(0, sun, shining(to_sun, dvec3(0)));
    expect_shadow_of(cloud, 0.15, Shade(stage, Site().view({0, 4, 3}, dvec3(0), {160, 120})), {}, sun, to_sun);
}

TEST(Shadows, ALongShadowRunsUnbrokenThroughAllCascadesOrEndsAtTheSetDistance) {
    DarkStage stage;
    stage.place(stage.add(make_plane(vec2(400))), stage.matte);
    stage.place(stage.add(make_plane(vec2(200, 400))), stage.matte, placed({100, 30, 0}));
    stage.light(0, sun, shining({0, 1, 0}, dvec3(0)));
    for (const double distance : {0.0, 20.0}) {
        stage.settings.shadows.distance = distance;
        const Shade shade(stage, Site().view({0, 1.5, 0}, {0, 0, -5}, {200, 200}));
        double farthest = 0;
        for (size_t pixel = 0; pixel < shade.size(); ++pixel) {
            const double ahead = shade.pictures.depth[pixel];
            const double aside = shade.position(pixel).x;
            if (shade.pictures.ids[pixel] != floor_id || std::abs(aside) < 0.2 * ahead || ahead > 100) continue;
            farthest = std::max(farthest, ahead);
            if (distance > 0 && ahead > 0.8 * distance && ahead <= distance) continue;
            const bool lit = aside < 0 || (distance > 0 && ahead > distance);
            ASSERT_NEAR(shade.lit_share(pixel), lit, 0.01) << ahead << " m ahead";
        }
        EXPECT_GT(farthest, 60);
    }
}

// The middle pixel stays on one point of a soft edge, where a slip of a tenth of a texel would show.
TEST(Shadows, AnEdgeDoesNotCrawlAsTheCameraMovesAndTurns) {
    constexpr uint side = 101;
    for (const Site& site : sites) {
        DarkStage stage;
        add_floor(stage, site);
        add_block(stage, site, {{-3, 7, -3}, {0, 7.5, 3}});
        const dvec3 to_sun(0.2, 1, 0.13);
        stage.light(0, sun, shining(to_sun, dvec3(0)));
        const dvec3 on_edge = dvec3(0, 7, 0) - to_sun * 7.0;
        Dice dice(4);
        std::vector<double> shares;
        for (int step = 0; step < 12; ++step) {
            const dvec3 eye = on_edge + glm::normalize(dice.point(1) * dvec3(1, 0, 1) + dvec3(0, 1.5, 0)) * 5.0;
            shares.push_back(Shade(stage, site.view(eye, on_edge, uvec2(side))).lit_share(side * side / 2));
        }
        EXPECT_NEAR(shares[0], 0.5, 0.35);
        EXPECT_THAT(shares, testing::Each(testing::DoubleNear(shares[0], 0.01))) << "site " << &site - sites;
    }
}

TEST(Shadows, APlaneAndASphereHaveNoAcneAtAnyScale) {
    for (const Site& site : sites) {
        for (const bool is_sphere : {false, true}) {
            DarkStage stage;
            const MeshId mesh =
                is_sphere ? stage.add(make_sphere(1.5f, 64), Detail::all_levels) : stage.add(make_plane(vec2(40), 3));
            stage.place(mesh, stage.matte, site.put(dvec3(0)));
            for (const LightData& light : {lights[0], lights[1], lights[3]}) {
                for (const dvec3& source : {dvec3(1, 6, 2), dvec3(-5, 3, 1), dvec3(6, 0.3, -1)}) {
                    stage.light(0, site.scaled(light), shining(site.at(source), site.origin));
                    const Shade shade(stage, site.view({0, 2.5, 4}, dvec3(0), {128, 128}));
                    // As a share of the brightest pixel, since the ratio means little at a terminator.
                    float brightest = 0;
                    float loss = 0;
                    for (size_t pixel = 0; pixel < shade.size(); ++pixel) {
                        brightest = std::max(brightest, shade.bare[pixel * 4]);
                        loss = std::max(loss, shade.bare[pixel * 4] - shade.pictures.linear[pixel * 4]);
                    }
                    EXPECT_LT(loss, 0.02 * brightest) << "site " << &site - sites << ", sphere " << is_sphere
                                                      << ", type " << int(light.type) << ", height " << source.y;
                }
            }
        }
    }
}

/// The share of a light from above that reaches the floor at a point.
double share_at(Stage& stage, const dvec3& point) {
    constexpr uint side = 65;
    return Shade(stage, looking(point + dvec3(0, 1, 0.5), point, uvec2(side))).lit_share(side * side / 2);
}

TEST(Shadows, CutOutsLetLightThroughAndShadowlessThingsBlockNone) {
    for (const LightData& light : {lights[0], lights[1]}) {
        DarkStage stage;
        add_floor(stage);
        MaterialData half{.alpha_masked = true};
        half.base_color_texture.texture = std::make_shared<TextureData>(
            TextureData{{{2, 1}, PixelFormat::rgba8, {{255, 255, 255, 255, 255, 255, 255, 0}}}});
        const InstanceId awning = stage.place(stage.add(make_plane(vec2(4))), stage.add(half), placed({0, 2, 0}));
        stage.light(0, light, shining({0, 6, 0}, dvec3(0)));
        EXPECT_EQ(share_at(stage, {-1, 0, 0}), 0);
        EXPECT_NEAR(share_at(stage, {1, 0, 0}), 1, 1e-5);

        stage.apply(command::SetInstanceStates{{{awning, {.casts_shadows = false}}}});
        EXPECT_NEAR(share_at(stage, {-1, 0, 0}), 1, 1e-5);
        stage.apply(command::SetInstanceStates{{{awning, {}}}});
        LightData piercing = light;
        piercing.casts_shadows = false;
        stage.light(0, piercing, shining({0, 6, 0}, dvec3(0)));
        EXPECT_EQ(share_at(stage, {-1, 0, 0}), 1);
        EXPECT_THAT(stage.report.passes,
                    testing::Each(testing::Field(&PassTiming::name, testing::Not(testing::HasSubstr("shadow")))));
    }
}

TEST(Shadows, APosedMeshCastsAsItsRigidTwinDoes) {
    const Tube tube;
    const auto floor_under = [&](bool posed, double seconds) {
        DarkStage stage;
        stage.settings.lod.error_pixels = 0;
        add_floor(stage);
        stage.light(0, sun, shining({0.2, 1, 1}, dvec3(0)));
        if (posed) Puppets(stage, tube.file()).add(seconds);
        if (!posed) stage.place(stage.add(tube.at(seconds)), stage.matte);
        const Shade shade(stage, looking({0, 5, -2}, {0, 0, -1}, {96, 96}));
        std::vector<double> shares(shade.size(), 1);
        for (size_t pixel = 0; pixel < shade.size(); ++pixel) {
            if (shade.pictures.ids[pixel] == floor_id) shares[pixel] = shade.lit_share(pixel);
        }
        return shares;
    };
    const std::vector<double> bent = floor_under(true, 1);
    const auto gap_to = [&](const std::vector<double>& other) {
        double sum = 0;
        for (size_t pixel = 0; pixel < bent.size(); ++pixel) sum += std::abs(bent[pixel] - other[pixel]);
        return sum;
    };
    EXPECT_LT(gap_to(floor_under(false, 1)), 2);
    EXPECT_GT(gap_to(floor_under(false, 0)), 50);
}

TEST(Shadows, EachOfManySunsCastsItsOwn) {
    constexpr uint count = 6;  // more than the mask holds
    DarkStage stage;
    add_floor(stage);
    add_block(stage, {}, {{-0.8, 2.9, -0.8}, {0.8, 3.1, 0.8}});
    const auto to_sun = [](uint index) { return dvec3(std::cos(index * 1.047), 1, std::sin(index * 1.047)); };
    for (uint index = 0; index < count; ++index) stage.light(index, sun, shining(to_sun(index), dvec3(0)));
    for (uint index = 0; index < count; ++index) {
        EXPECT_NEAR(share_at(stage, dvec3(0, 3, 0) - to_sun(index) * 3.0), 1 - 1.0 / count, 0.02) << index;
    }
    EXPECT_NEAR(share_at(stage, dvec3(0)), 1, 1e-5);
}

TEST(Shadows, TheLampsThatAreLargestOnScreenGetThem) {
    DarkStage stage;
    add_floor(stage);
    stage.place(stage.add(make_plane(vec2(40))), stage.matte, placed({0, 0.5, 0}));
    stage.light(0, {.color = {1, 0, 0}, .range = 1.5f}, shining({0, 1, -10}, dvec3(0)));
    stage.light(1, {.color = {0, 1, 0}, .range = 1.5f}, shining({0, 1, -3}, dvec3(0)));
    stage.light(2, {.color = {0, 0, 1}, .range = 1.5f}, shining({0, 1, 2}, dvec3(0)));  // behind the camera
    for (const uint limit : {0u, 1u, 2u, 3u}) {
        stage.settings.shadows.max_lights = limit;
        const Shade shade(stage, looking({0, 0.4, 0}, {0, 0, -6}, {200, 200}));
        dvec2 leaked(0);
        for (size_t pixel = 0; pixel < shade.size(); ++pixel) {
            leaked += dvec2(shade.pictures.linear[pixel * 4], shade.pictures.linear[pixel * 4 + 1]);
        }
        EXPECT_EQ(leaked.x > 0, limit < 2);
        EXPECT_EQ(leaked.y > 0, limit < 1);
        EXPECT_EQ(stage.report.shadow_maps_drawn, 6 * std::min(limit, 2u));
    }
}

}  // namespace
}  // namespace oriel::test

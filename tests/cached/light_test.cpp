// Cached light in stills, against closed forms and the path tracer.
#include <random>

#include "cached/rooms.h"

namespace oriel::test {
namespace {

void expect_near_paths(const View& view) {
    EXPECT_LT(levels_between(trace(view, cached_light()), true_light(view), view.size), 6);
}

void add_table(Scene& scene, const Entity& room) {
    add_box(scene, room, {-0.5, 0.72, -0.5}, {1.2, 0.04, 0.8}, matte({0.45f, 0.25f, 0.1f}));
    add_box(scene, room, {-0.5, 0.35, -0.5}, {0.1, 0.7, 0.1}, matte(0.3f));
    add_box(scene, room, {-1.6, 0.5, -1}, {0.8, 1, 2}, matte({0.7f, 0.1f, 0.1f}));
}

TEST(CachedLight, IsWhatOneSampleMeansUnlessTheLightIsDirect) {
    const Scene scene = in_a_furnace();
    const auto is_cached = [&](const Settings& settings) {
        const Frame frame = shared_engine().render_still(room_view(scene), fused(settings), {Output::linear});
        return std::ranges::count(frame.statistics.passes, "cache.link", &PassTime::name) > 0;
    };
    EXPECT_TRUE(is_cached(cached_light()));
    EXPECT_TRUE(is_cached(cached_light().set("lighting.mode", "cached").set("antialiasing.samples", 2)));
    EXPECT_FALSE(is_cached(cached_light().set("lighting.mode", "direct")));
}

TEST(CachedLight, AClosedRoomOfAlbedoAThatGlowsByOneShowsOneOverOneLessA) {
    for (const float albedo : {0.0f, 0.5f, 0.9f}) {
        Scene scene = in_the_dark();
        MaterialDescription walls = matte(albedo);
        walls.emissive = {1, 1, 1};
        add_room(scene, 2, walls);
        const dvec3 mean = mean_of(trace(room_view(scene), fused(cached_light())));
        EXPECT_THAT(mean * (1.0 - albedo), IsNearColor(dvec3(1), 0.03)) << albedo;
        if (albedo != 0.5f) continue;
        // The light of its probes has been reflected twice, and the wall that is seen reflects it once more.
        const dvec3 few = mean_of(trace(room_view(scene), fused(cached_light()).set("lighting.max_bounces", 3)));
        EXPECT_THAT(few, IsNearColor(dvec3(1 + 0.5 + 0.25 + 0.125), 0.02));
    }
}

TEST(CachedLight, AnOpenFloorHasTheLightOfTheSkyWithoutNoise) {
    Scene scene = in_a_furnace();
    add_box(scene, {0, -1, 0}, {400, 2, 400}, matte(0.5f));
    const View view{scene, Camera().look_at({0, 2, 1}, {}), room_size};
    EXPECT_THAT(trace(view, fused(cached_light())), testing::Each(IsNearColor(dvec3(0.5), 0.005)));
}

TEST(CachedLight, AViewThatOverflowsTheCacheIsDrawnAgainWithALargerOne) {
    Scene scene = in_a_furnace();
    add_box(scene, {0, -1, 0}, {400, 2, 400}, matte(0.5f));
    const Settings dense = fused(cached_light()).set("lighting.probe_spacing", 1).set("lighting.probe_samples", 16);
    const Frame frame =
        shared_engine().render_still({scene, Camera().look_at({0, 2, 1}, {}), {512, 512}}, dense, {Output::linear});
    expect_no_validation_messages();
    EXPECT_GT(frame.statistics.redraws, 0u);
    EXPECT_THAT(colors_of(frame.views.front()), testing::Each(IsNearColor(dvec3(0.5), 0.005)));
}

TEST(CachedLight, ALampLightsACupboardARoomAndAHallAsPathsDoWhereverTheyStand) {
    for (const auto& [scale, place] : {std::pair(0.05, 0.0), {1.0, 6378137.123}, {30.0, 0.0}}) {
        SCOPED_TRACE(scale);
        Scene scene = in_the_dark();
        Entity room = add_room(scene, 2);
        add_table(scene, room);
        add_lamp(scene, {0, 2, -1}, float(scale * scale)).set_parent(room);
        room.set_scale({scale, scale, scale}).set_position({place, 0, 0});
        View view = room_view(scene);
        view.camera.position = {place + 1.7 * scale, 1.5 * scale, 1.8 * scale};
        expect_near_paths(view);
    }
}

TEST(CachedLight, AnEmissivePanelLightsARoomAsPathsDo) {
    Scene scene = in_the_dark();
    const Entity room = add_room(scene, 2);
    add_table(scene, room);
    MaterialDescription panel = matte(0.0f);
    panel.emissive = {50, 40, 30};
    add_box(scene, {1, 2.5, 1}, {0.2, 0.002, 0.2}, panel);
    expect_near_paths(room_view(scene));
}

TEST(CachedLight, SunAndSkyLightACaveThroughItsMouthAsPathsDo) {
    Scene scene = in_a_furnace();
    std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<double> wobble(-0.15, 0.15);
    add_box(scene, {0, -1, 0}, {60, 2, 60}, matte(0.4f));
    add_box(scene, {0, 2, -7}, {10, 8, 2}, matte(0.5f));
    for (int ring = 0; ring < 5; ++ring) {
        for (int rock = 0; rock <= 6; ++rock) {
            const double angle = pi * rock / 6;
            add_box(scene, {3 * std::cos(angle), 3 * std::sin(angle), 2 - 2.0 * ring}, {2, 2.6, 2.6}, matte(0.5f))
                .set_rotation({wobble(random), wobble(random), std::sin(angle / 2), std::cos(angle / 2)});
        }
    }
    scene.create().set_light(Light{.type = LightType::directional, .intensity = 10}).set_rotation({-0.4, 0, 0, 0.9});
    expect_near_paths({scene, Camera{.vertical_fov_radians = 1.1}.look_at({0.3, 1.2, 1}, {0, 1, -6}), room_size});
}

TEST(CachedLight, NoLightLeaksThroughAWallOf3CmFromALampAThousandTimesAsBright) {
    std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<double> share;
    for (int trial = 0; trial < 8; ++trial) {
        Scene scene = in_the_dark();
        Entity house = add_room(scene, 4);
        add_box(scene, house, {0, 1.25, 0}, {0.03, 2.5, 4}, matte(0.7f));
        add_lamp(scene, {2, 2, 0}, 1).set_parent(house);
        Entity behind = add_lamp(scene, {-0.5, 1, -1}, 1000).set_parent(house);
        Entity eye =
            scene.create().set_parent(house).set_position({0.2 + 3.5 * share(random), 0.2 + 2 * share(random), 1.8});
        Entity corner = scene.create().set_parent(house).set_position({0, trial % 2 * 2.5, -1});
        // The lattices meet the wall at another place and angle each time.
        const double turn = trial < 2 ? 0 : share(random) * pi;
        house.set_position({share(random), share(random), share(random)})
            .set_rotation({0, std::sin(turn), 0, std::cos(turn)});
        const Camera camera = Camera{.vertical_fov_radians = 1}.look_at(eye.world_position(), corner.world_position());
        const View view{scene, camera, trial % 4 == 0 ? Size{192, 108} : room_size};

        // A red lamp has the same paths traced as a white one, so all green that they differ by has leaked.
        const std::vector<dvec3> beside_lamp = trace(view, cached_light().set("lighting.probe_samples", 256));
        behind.set_light(Light{.color = {1, 0, 0}, .intensity = 1000});
        const std::vector<dvec3> beside_red = trace(view, cached_light().set("lighting.probe_samples", 256));
        double worst = 0;
        for (std::size_t pixel = 0; pixel < beside_red.size(); ++pixel)
            worst = std::max(worst, beside_lamp[pixel].g - beside_red[pixel].g);
        EXPECT_GT(mean_of(beside_red).g, 0.01);
        EXPECT_LT(worst, 0.01 * mean_of(beside_red).g) << "in trial " << trial;
    }
}

TEST(CachedLight, NoSkyReachesASealedRoomOrHallThroughSmallWidePictures) {
    std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<double> share(-1, 1);
    for (const double reach : {2.0, 20.0, 100.0}) {
        Scene scene = in_a_furnace();
        add_table(scene, add_room(scene, reach));
        for (int trial = 0; trial < 12; ++trial) {
            const Vec3 eye{reach * 0.9 * share(random), 1.7 + 0.6 * share(random), 1.8 * share(random)};
            const Camera camera = Camera{.vertical_fov_radians = 1.6}.look_at(eye, {share(random), 1, share(random)});
            const Settings quick = fused(cached_light()).set("lighting.probe_samples", 16);
            EXPECT_EQ(mean_of(trace({scene, camera, {84, 84}}, quick)).g, 0) << reach << ", " << trial;
        }
    }
}

TEST(CachedLight, NoSkyReachesALowHallOrANarrowAisle) {
    std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<double> share(-1, 1);
    for (const Vec3& scale : {Vec3{1, 0.4, 3}, Vec3{1, 1, 5}, Vec3{1, 4, 0.3}}) {
        Scene scene = in_a_furnace();
        add_room(scene, 40).set_scale(scale);
        for (int trial = 0; trial < 6; ++trial) {
            const Vec3 eye{39, (1.25 + share(random)) * scale.y, 1.6 * share(random) * scale.z};
            const Camera camera = Camera{.vertical_fov_radians = 1.2}.look_at(
                eye, {30, eye.y + share(random), eye.z + 3 * share(random)});
            const Settings quick = fused(cached_light()).set("lighting.probe_samples", 16);
            EXPECT_EQ(mean_of(trace({scene, camera, {84, 84}}, quick)).g, 0) << scale.y << ", " << trial;
        }
    }
}

TEST(CachedLight, NoSkyReachesAClosetThatJutsOutOfTheFarWallOfAHall) {
    std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<double> share(0, 1);
    for (int trial = 0; trial < 12; ++trial) {
        Scene scene = in_a_furnace();
        const double depth = 1 + 4 * share(random);
        const Entity hall = scene.create().set_position({8 * share(random), 8 * share(random), 8 * share(random)});
        // The hall is 30 m long and 20 m across, and the closet is 2 m across.
        for (const double side : {-1.0, 1.0}) {
            add_box(scene, hall, {15, 10 * side, 0}, {30.03, 0.03, 20.03}, matte(0.7f));
            add_box(scene, hall, {15, 0, 10 * side}, {30.03, 20.03, 0.03}, matte(0.7f));
            add_box(scene, hall, {0, 5.5 * side, 0}, {0.03, 9, 20}, matte(0.7f));
            add_box(scene, hall, {0, 0, 5.5 * side}, {0.03, 20, 9}, matte(0.7f));
            add_box(scene, hall, {-depth / 2, side, 0}, {depth, 0.03, 2.03}, matte(0.7f));
            add_box(scene, hall, {-depth / 2, 0, side}, {depth, 2.03, 0.03}, matte(0.7f));
        }
        add_box(scene, hall, {-depth, 0, 0}, {0.03, 2.03, 2.03}, matte(0.7f));
        add_box(scene, hall, {30, 0, 0}, {0.03, 20, 20}, matte(0.7f));
        const Vec3 mouth = hall.world_position();
        const Camera camera = Camera{.vertical_fov_radians = 1}.look_at(
            {mouth.x + 29, mouth.y + 3 * share(random), mouth.z + 3 * share(random)}, mouth);
        const Settings quick = fused(cached_light()).set("lighting.probe_samples", 16);
        EXPECT_EQ(mean_of(trace({scene, camera, {84, 84}}, quick)).g, 0) << trial << ", " << depth;
    }
}

TEST(CachedLight, NoSkyReachesTheFarEndOfASealedCorridorOrItsMirrorImage) {
    for (const double reach : {20.0, 45.0, 150.0}) {
        Scene scene = in_a_furnace();
        add_room(scene, reach);
        add_box(scene, {reach - 0.1, 1.25, 0}, {0.02, 2.3, 3.6},
                {.base_color = {0.9f, 0.9f, 0.9f}, .metallic = 1, .roughness = 0});
        for (const double toward : {-1.0, 1.0}) {
            const Camera camera =
                Camera{.vertical_fov_radians = 1.2}.look_at({reach - 2, 1.6, 0.5}, {reach - 2 + toward, 1.55, 0.4});
            const Settings quick = cached_light().set("lighting.probe_samples", 16);
            EXPECT_EQ(mean_of(trace({scene, camera, {96, 96}}, quick)).g, 0) << reach << ", " << toward;
        }
    }
}

TEST(CachedLight, ABoxDarkensTheFloorWhereItStandsAsPathsDo) {
    Scene scene = in_a_furnace();
    add_box(scene, {0, -1, 0}, {400, 2, 400}, matte(0.5f));
    add_box(scene, {0, 0.15, 0}, {0.3, 0.3, 0.3}, matte(0.1f));
    const View view{scene, Camera().look_at({0, 1.5, 1.5}, {}), {64, 64}};
    const auto at_its_foot = [](const std::vector<dvec3>& colors) {
        return mean_of({colors.begin() + 37 * 64 + 28, colors.begin() + 37 * 64 + 36}).g;
    };
    const double truth = at_its_foot(true_light(view));
    EXPECT_LT(truth, 0.42);
    EXPECT_NEAR(at_its_foot(trace(view, cached_light())), truth, 0.05);
}

TEST(CachedLight, AMirrorShowsTheBouncedLightOfWhatIsBehindTheCamera) {
    Scene scene = in_the_dark();
    add_room(scene, 2);
    add_box(scene, {0, 1.25, -1.9}, {3.6, 2.3, 0.02},
            {.base_color = {0.9f, 0.9f, 0.9f}, .metallic = 1, .roughness = 0});
    add_box(scene, {-0.5, 1, 1.8}, {1, 2, 0.2}, matte({0.1f, 0.7f, 0.1f}));
    // It shines upward, on nothing that the mirror shows.
    scene.create()
        .set_light(Light{.type = LightType::spot, .intensity = 20, .outer_cone_radians = 1})
        .set_position({1, 1.5, 0})
        .set_rotation({std::sqrt(0.5), 0, 0, std::sqrt(0.5)});
    const View view{scene, Camera{.vertical_fov_radians = 0.4}.look_at({0, 1.2, 1}, {-0.2, 1.1, -2}), {72, 48}};
    const std::vector<dvec3> truth = true_light(view);
    EXPECT_LT(levels_between(trace(view, cached_light()), truth, view.size), 6);
    EXPECT_GT(levels_between(trace(view, fused(cached_light())), truth, view.size), 6);
}

TEST(CachedLight, ALakeMirrorsWhatIsAboveThePicture) {
    Scene scene = Scene::parse(R"({"environment": {"intensity": 0}, "entities": [
        {"water": {"size": [40, 40], "wind_speed": 0, "foam": 0}},
        {"shape": {"type": "box", "size": [40, 20, 1]}, "position": [0, 12, -10],
         "material": {"base_color": [1, 0.5, 0], "unlit": true}}]})");
    const View view{scene, Camera{.vertical_fov_radians = 0.1}.look_at({0, 1, 4}, {}), {16, 16}};
    const double fresnel = 0.232;  // of water, 14 degrees above its surface
    EXPECT_THAT(mean_of(trace(view, cached_light())), IsNearColor(dvec3(1, 0.5, 0) * fresnel, 0.03));
}

TEST(CachedLight, ReachesBlendedSurfacesParticlesAndFogAndKeepsTheSkyFromThem) {
    const auto seen_in_room = [](const char* thing, const Settings& settings) {
        Scene scene = Scene::parse(std::string(R"({"environment": {"gradient":
            {"zenith": [0, 0, 9], "horizon": [0, 0, 9], "ground": [0, 0, 9]}}, "entities": [)") +
                                   thing + "]}");
        MaterialDescription walls = matte(0.5f);
        walls.emissive = {1, 0, 0};
        add_room(scene, 2, walls);
        scene.set_time(1);
        return mean_of(trace({scene, Camera{.vertical_fov_radians = 0.05}.look_at({0, 1, 1.5}, {0, 1, 0}), {16, 16}},
                             Settings(settings).set("ssr.enabled", false)));
    };
    // Each hides the wall, and returns half of the light around it.
    const char* sheet = R"({"shape": {"type": "box", "size": [1, 1, 0.01]}, "position": [0, 1, 0], "material":
        {"base_color": [0.5, 0.5, 0.5], "opacity": 0.999, "blending": "alpha", "roughness": 1}})";
    const char* smoke =
        R"({"position": [0, 1, 0], "particles": {"rate": 40, "speed": [0, 0], "size": [1, 1], "lit": true,
        "color": [0.5, 0.5, 0.5, 1], "lifetime": [5, 5]}})";
    const Settings foggy =
        cached_light().set("fog.density", 6).set("fog.falloff", 0).set("fog.color", "[0.5, 0.5, 0.5]");
    EXPECT_THAT(seen_in_room(sheet, cached_light()), IsNearColor(dvec3(1, 0, 0), 0.07));
    EXPECT_THAT(seen_in_room(smoke, cached_light()), IsNearColor(dvec3(1, 0, 0), 0.07));
    EXPECT_THAT(seen_in_room("", foggy), IsNearColor(dvec3(1, 0, 0), 0.05));
}

TEST(CachedLight, PicturesOfOneSampleAreWithinSixLevelsOfCycles) {
    SKIP_WITHOUT_DATA();
    expect_near_cycles([](Settings settings) { return settings.set("antialiasing.samples", 1); }, 6);
}

}  // namespace
}  // namespace oriel::test

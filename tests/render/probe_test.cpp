// Reflection probes against mirrored rooms and closed forms.
#include <gmock/gmock.h>

#include "asset/input_limits.h"
#include "render/probe/probe_store.h"
#include "support/gate.h"
#include "support/pixels.h"
#include "support/shade.h"

namespace oriel::test {
namespace {

using std::numbers::pi;

constexpr OutputSet color_and_labels{Output::linear, Output::depth, Output::ids};
const vec3 room_size(4, 3, 5);

class Probes : public testing::Test {
protected:
    explicit Probes(const RendererOptions& options = {}) : stage(options) {
        stage.settings.probes.resolution = 32;
        stage.apply(command::SetWorld{{}, even_sky(1)});
    }

    /// Planes that face inward, exactly on the box of `room_size`: +X, -X, +Y, -Y, +Z, -Z.
    void add_walls(const std::array<std::optional<MaterialId>, 6>& materials, const dmat4& frame = dmat4(1),
                   WorldId world = {}) {
        for (int wall = 0; wall < 6; ++wall) {
            const std::optional<MaterialId>& material = materials.at(wall);
            const dvec3 inward = dmat3(1)[wall / 2] * (wall % 2 == 0 ? -1.0 : 1.0);
            const dvec3 along = dmat3(1)[(wall / 2 + 1) % 3];
            const dmat4 turn(dvec4(along, 0), dvec4(inward, 0), dvec4(glm::cross(along, inward), 0),
                             dvec4(inward / -2.0, 1));
            if (material) stage.place(plane, *material, frame * placed(dvec3(0), room_size) * turn, world);
        }
    }
    void add_room(MaterialId material, const dmat4& frame = dmat4(1), WorldId world = {}) {
        add_walls({material, material, material, material, material, material}, frame, world);
    }
    std::array<std::optional<MaterialId>, 6> colored_walls() {
        return {stage.add(unlit({1, 0, 0, 1})), stage.add(unlit({0, 1, 1, 1})), stage.add(unlit({0, 1, 0, 1})),
                stage.add(unlit({1, 0, 1, 1})), stage.add(unlit({0, 0, 1, 1})), stage.add(unlit({1, 1, 0, 1}))};
    }
    void set_probe(uint id, const ProbeData& probe, const dmat4& frame = dmat4(1), uint bake = 0, WorldId world = {}) {
        stage.apply(command::SetProbe{world, ProbeId(id), probe, frame, bake});
    }
    bool baked() const { return std::ranges::count(stage.report.passes, "probe.bake", &PassTiming::name) != 0; }
    dvec3 middle(bool still = true) { return color_of(stage.draw(inside, color_and_labels, still), 24 * 48 + 24); }

    Stage stage;
    const MeshId plane = stage.add(make_plane());
    const MaterialId white = stage.add(MaterialData{.metallic = 0});
    const ViewProxy inside = looking({1, 0.5, 2}, {-0.5, -1.5, -1}, {48, 48}, {}, {.vertical_fov_radians = 1.6});
};

TEST_F(Probes, AClosedRoomGetsNoSkylightAtAnyScaleOrPlace) {
    for (const auto& [scale, origin] : {std::pair(1.0, 0.0), {1e-3, 0.0}, {1e4, 0.0}, {1.0, 6378137.123}}) {
        const WorldId world = stage.add_world();
        stage.apply(command::SetWorld{world, even_sky(1000)});
        const dmat4 frame = placed(dvec3(origin), dvec3(1), 0.7, {1, 2, 3});
        add_room(white, frame * placed(dvec3(0), dvec3(scale)), world);
        const ViewProxy view = looking(origin + dvec3(0.5, 0.3, 1) * scale, dvec3(origin), {48, 48}, world,
                                       {.vertical_fov_radians = 2.2, .near = scale / 100});
        const ViewPictures black{{.linear = std::vector<float>(size_t{48} * 48 * 4)}};
        EXPECT_NEAR(color_errors(stage.draw(view, color_and_labels), black).mean(), 1000, 10);
        set_probe(0, {.size = room_size * float(scale)}, frame, 0, world);
        EXPECT_EQ(color_errors(stage.draw(view, color_and_labels), black).sum, 0) << scale << " at " << origin;
    }
}

TEST_F(Probes, ATranslucentLayerIsLitByTheProbeToo) {
    add_room(stage.add(unlit({0, 0.5f, 0, 1})));
    const MaterialData veil{.base_color = {1, 1, 1, 0.5f}, .metallic = 0, .blending = Blending::alpha};
    stage.place(plane, stage.add(veil), placed({-0.35, -1.3, -0.7}, dvec3(0.5)));
    EXPECT_NEAR(middle().r, 0.5, 0.01);
    set_probe(0, {.size = room_size});
    const dvec3 seen = middle();
    EXPECT_EQ(seen.r, 0);
    EXPECT_NEAR(seen.g, 0.5, 0.02);
}

TEST_F(Probes, GlowingWallsAddUpOverThreeBounces) {
    add_room(stage.add(MaterialData{.base_color = {0.5f, 0.25f, 1, 1}, .roughness = 0.6f, .emissive = vec3(1)}));
    stage.settings.probes.enabled = false;
    const dvec3 albedo = middle() - 1.0;
    EXPECT_FALSE(baked());
    stage.settings.probes.enabled = true;
    set_probe(0, {.size = room_size});
    const dvec3 expected = 1.0 + albedo * (1.0 + albedo * (1.0 + albedo));
    const dvec3 seen = middle();
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(seen[channel] / expected[channel], 1, 0.01);
}

TEST_F(Probes, DiffuseLightThroughAnOpenRoofMatchesItsFormFactor) {
    stage.settings.probes.resolution = 80;  // the opening's edges then lie between pixels
    const MaterialId black = stage.add(unlit({0, 0, 0, 1}));
    add_walls({black, black, std::nullopt, black, black, black});
    MaterialData lambert{.metallic = 0};
    lambert.lobes.specular = 0;
    stage.place(plane, stage.add(lambert), placed({-0.5, -1.49, -1}, dvec3(0.4)));
    set_probe(0, {.size = room_size});
    // From the probe's point to a quarter of the opening.
    const auto term = [](double a, double b) { return a / std::hypot(1, a) * std::atan(b / std::hypot(1, a)); };
    const double expected = 4 * (term(2 / 1.5, 2.5 / 1.5) + term(2.5 / 1.5, 2 / 1.5)) / (2 * pi);
    std::printf("form factor: %.4f of %.4f\n", middle().g, expected);
    EXPECT_NEAR(middle().g, expected, 0.01);
}

TEST_F(Probes, AMirrorFloorShowsTheMirroredRoom) {
    stage.settings.probes.resolution = 128;
    const dmat4 frame = placed({3, 0, 1}, dvec3(1), 0.6);
    auto walls = colored_walls();
    walls[3] = std::nullopt;
    const WorldId twin = stage.add_world();
    add_walls(walls, frame, twin);
    add_walls(walls, frame * placed({0, -3, 0}, {1, -1, 1}), twin);
    walls[3] = stage.add(MaterialData{.roughness = 0});
    add_walls(walls, frame);
    ViewProxy view = looking({3.5, 0, 2}, {2, -1.5, 0}, {96, 96}, twin, {.vertical_fov_radians = 1.6});
    const ViewPictures truth = stage.draw(view, color_and_labels);
    view.world = {};
    ProbeData probe{.size = room_size, .capture_offset = {0.5f, -0.3f, 0.4f}};
    set_probe(0, probe, frame);
    const double projected = color_errors(stage.draw(view, color_and_labels), truth).mean();
    std::printf("mirrored room: %.4f\n", projected);
    EXPECT_LT(projected, 0.01);
    probe.box_projection = false;
    set_probe(0, probe, frame);
    EXPECT_GT(color_errors(stage.draw(view, color_and_labels), truth).mean(), 0.1);
}

TEST_F(Probes, ABakeHasShadows) {
    add_room(white);
    stage.apply(command::SetLight{{}, LightId(0), {.type = LightType::directional}, shining({1, 2, 3}, dvec3(0))});
    stage.apply(command::SetLight{{}, LightId(1), {.type = LightType::point, .intensity = 50}, placed({0, 4, 0})});
    stage.place(stage.add(make_box(room_size + 0.4f)), white);
    set_probe(0, {.size = room_size});
    stage.settings.shadows.resolution = 8192;
    EXPECT_LT(middle().g, 0.002);
}

// Each probe sees only sky, so its intensity tells its weight.
TEST_F(Probes, WeightsSumToOneAndTheSmallerBoxWins) {
    stage.settings.probes.resolution = 16;
    stage.place(plane, stage.add(MaterialData{.roughness = 0}), placed(dvec3(0), dvec3(40)));
    const ViewProxy above{.size = {64, 1},
                          .eye = {0, 5, 0},
                          .world_from_view = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                          .lens = {.orthographic = true, .height = 0.25, .far = 10}};
    const std::array<std::pair<double, ProbeData>, 3> from_smallest{
        {{1, {.size = vec3(1), .blend_distance = 1.5f, .intensity = 5, .box_projection = false}},
         {-1, {.size = vec3(2), .blend_distance = 3, .intensity = 0, .box_projection = false}},
         {0, {.size = vec3(6), .blend_distance = 2, .intensity = 3, .box_projection = false}}}};
    for (uint index = 0; index < 3; ++index) {
        set_probe(2 - index, from_smallest.at(index).second, placed({from_smallest.at(index).first, 0.2, 0}));
    }
    const ViewPictures pictures = stage.draw(above, color_and_labels);
    for (size_t pixel = 0; pixel < 64; ++pixel) {
        double expected = 0;
        double left = 1;
        for (const auto& [center, probe] : from_smallest) {
            const double outside = std::abs(point_of(above, pixel, 5).x - center) - probe.size.x / 2;
            const double weight = left * (1 - glm::smoothstep(0.0, double(probe.blend_distance), outside));
            expected += weight * probe.intensity;
            left -= weight;
        }
        EXPECT_NEAR(color_of(pictures, pixel).g, expected + left, 0.05) << pixel;
    }
}

TEST_F(Probes, ABakeLastsUntilAnotherIsAskedForAndOwesNothingToThoseBefore) {
    const LightData lamp{.type = LightType::point, .intensity = 3};
    add_room(white);
    stage.apply(command::SetLight{{}, LightId(0), lamp, placed({0, 1, 0})});
    set_probe(0, {.size = room_size});
    const ViewPictures first = stage.draw(inside, color_and_labels);
    EXPECT_TRUE(baked());

    stage.apply(command::RemoveLight{{}, LightId(0)});
    const double afterglow = middle().g;
    EXPECT_FALSE(baked());
    EXPECT_GT(afterglow, 0.1);
    set_probe(0, {.size = room_size, .intensity = 2});
    EXPECT_NEAR(middle().g, 2 * afterglow, 1e-5);
    set_probe(0, {.size = room_size}, dmat4(1), 1);
    EXPECT_EQ(middle(), dvec3(0));

    stage.apply(command::SetLight{{}, LightId(0), lamp, placed({0, 1, 0})});
    set_probe(0, {.size = room_size}, dmat4(1), 2);
    stage.settings.shadows.enabled = false;
    middle(false);
    stage.settings.shadows.enabled = true;
    EXPECT_TRUE(same_pictures(stage.draw(inside, color_and_labels), first));

    stage.apply(command::RemoveLight{{}, LightId(0)});
    stage.apply(command::RemoveProbe{{}, ProbeId(0)});
    EXPECT_NEAR(middle().g, 1, 0.01);
}

TEST_F(Probes, ChangingTheResolutionWaitsForNothing) {
    add_room(stage.add(MaterialData{.base_color = vec4(0.5f), .metallic = 0, .emissive = vec3(4)}));
    set_probe(0, {.size = room_size});
    const auto start = [&] {
        return stage.renderer.start({.views = {&inside, 1}, .settings = stage.settings, .still = false});
    };
    const double before = middle(false).g;

    const Gate gate(shared_device()->handle());
    shared_device()->timeline().submit([](VkCommandBuffer) {}, {.waits = {{gate.handle, 1}}});
    std::vector<std::shared_ptr<StartedFrame>> frames;
    for (const uint resolution : {16u, 47u}) {
        stage.settings.probes.resolution = resolution;
        frames.push_back(start());
    }
    gate.open();
    for (const auto& frame : frames) stage.renderer.finish(*frame);
    // Those frames did the baking: a bake from now on would see no room.
    for (uint wall = 0; wall < 6; ++wall) stage.apply(command::RemoveInstances{{InstanceId(wall)}});
    stage.place(plane, stage.add(MaterialData{.base_color = vec4(0.5f), .metallic = 0, .emissive = vec3(4)}),
                placed({0, -1.5, 0}, dvec3(4)));
    EXPECT_NEAR(middle().g, before, 0.02);
    EXPECT_GT(before, 7);
}

TEST_F(Probes, TooManyAreRefusedAndTheRendererGoesOn) {
    for (uint id = 0; id <= limits::probes; ++id) set_probe(id, {});
    EXPECT_THAT([&] { middle(); }, testing::ThrowsMessage<std::exception>(testing::HasSubstr("over the limit of 256")));
    for (uint id = 0; id < limits::probes; ++id) stage.apply(command::RemoveProbe{{}, ProbeId(id)});
    EXPECT_NEAR(middle().g, 1, 0.01);
}

class ProbesWithSmallQueues : public Probes {
protected:
    ProbesWithSmallQueues() : Probes({.paranoid = true, .first_queue_capacity = 16}) {}
};

TEST_F(ProbesWithSmallQueues, ABakeThatOverflowedUncheckedIsRepeated) {
    stage.settings.probes.resolution = 16;
    const ViewProxy tiny = looking({0, 0, 50}, {0, 0, 60}, {1, 1});
    add_room(white);
    stage.draw(tiny, color_and_labels, false);
    set_probe(0, {.size = room_size});
    set_probe(1, {.size = room_size / 2.0f});
    stage.renderer.finish(*stage.renderer.start({.views = {&tiny, 1}, .settings = stage.settings, .still = false}));
    EXPECT_EQ(middle(), dvec3(0));
}

}  // namespace
}  // namespace oriel::test

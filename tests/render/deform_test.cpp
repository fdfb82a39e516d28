#include <gmock/gmock.h>

#include "base/range_allocator.h"
#include "support/gltf/animated.h"
#include "support/images.h"
#include "support/puppet.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;

constexpr OutputSet pose_labels{Output::depth, Output::normal, Output::ids};

/// One-sided, with a normal map that leans every normal toward its tangent and its bitangent.
Gltf with_leaning_normals(Tube tube) {
    tube.material = {{"normalTexture", {{"index", 0}}}};
    Gltf file = tube.file();
    file.add_texture(encode_png(rgba_image({1, 1}, {190, 170, 230, 255})));
    return file;
}

/// Snapping may settle a few pixels of an outline differently.
void expect_same_surface(const ViewPictures& drawn, const ViewPictures& expected, double size) {
    int covered = 0, different = 0;
    for (std::size_t i = 0; i < drawn.depth.size(); ++i) {
        const auto normal = [&](const ViewPictures& of) {
            return vec3(of.normal[3 * i], of.normal[3 * i + 1], of.normal[3 * i + 2]);
        };
        covered += expected.depth[i] > 0;
        different += std::abs(drawn.depth[i] - expected.depth[i]) > 2e-4 * size ||
                     glm::distance(normal(drawn), normal(expected)) > 2e-3;
    }
    EXPECT_GT(covered, 400);
    EXPECT_LE(different, 2);
}

uint pass_count(const FrameReport& report, std::string_view name) {
    return uint(std::ranges::count(report.passes, name, &PassTiming::name));
}

TEST(Deform, PositionsNormalsAndTangentsMatchAReferenceAtAnyPlaceSizeAndHandedness) {
    for (const auto& [distance, size] : {std::pair(0.0, 1.0), {6378137.123, 1}, {0, 1e-4}, {2, -3}}) {
        SCOPED_TRACE(testing::Message() << distance << ' ' << size);
        const Tube tube{.model_from_skeleton = placed(dvec3(distance), dvec3(size))};
        const auto in_world = [&](dvec3 point) { return dvec3(tube.model_from_skeleton * dvec4(point, 1)); };
        const ViewProxy view =
            looking(in_world({1, 1.5, 3}), in_world({0, 1, 0}), {96, 96}, {}, {.near = 0.1 * std::abs(size)});
        Stage stage;
        stage.settings.lod.error_pixels = 0;
        Puppets puppets(stage, with_leaning_normals(tube));
        const Puppets::Copy copy = puppets.add(0);
        for (const double seconds : {0.0, 0.6, 1.0}) {
            stage.apply(command::BeginStep{});
            puppets.pose(copy, seconds);
            ViewProxy rigid = view;
            rigid.world = stage.add_world();
            stage.place(stage.add(tube.at(seconds)), puppets.material(), tube.model_from_skeleton, rigid.world);
            expect_same_surface(stage.draw(view, pose_labels), stage.draw(rigid, pose_labels), std::abs(size));
        }
    }
}

/// A field of tubes in all states of bending, some of them cut by the edges of the view.
void add_puppet_field(Puppets& puppets, uint count) {
    Dice dice(3);
    for (uint i = 0; i < count; ++i) {
        const dvec3 position = dice.point(4) * dvec3(1, 0.1, 1);
        const double turn = dice.between(0, 6);
        puppets.add(dice.between(0, 1), placed(position, dvec3(i % 4 == 0 ? -1 : 1, 1, 1), turn));
    }
}

const ViewProxy field_view = looking({0, 1.5, 5}, {0, 1, 0}, {101, 67});

TEST(Deform, CullingTheHybridRasterizerAndAParanoidGraphChangeNothing) {
    Stage stage, paranoid({.paranoid = true});
    Puppets puppets(stage, with_leaning_normals({})), others(paranoid, with_leaning_normals({}));
    add_puppet_field(puppets, 40);
    add_puppet_field(others, 40);
    const ViewPictures first = stage.draw(field_view, pose_labels);
    EXPECT_GT(std::set(first.ids.begin(), first.ids.end()).size(), 10);
    EXPECT_TRUE(same_pictures(stage.draw(field_view, pose_labels), first)) << "with a depth pyramid";
    EXPECT_TRUE(same_pictures(paranoid.draw(field_view, pose_labels), first));
    const std::uint64_t culled = stage.report.triangles_rasterized;
    stage.settings.culling.bounds = stage.settings.culling.occlusion = false;
    EXPECT_TRUE(same_pictures(stage.draw(field_view, pose_labels), first));
    EXPECT_GT(stage.report.triangles_rasterized, culled);

    stage.settings.raster.mode = RasterMode::hybrid;
    EXPECT_TRUE(same_pictures(stage.draw(field_view, pose_labels), first));
    stage.settings.raster.mode = RasterMode::hardware;
    const ViewPictures hardware = stage.draw(field_view, pose_labels);
    std::size_t different = 0;
    for (std::size_t i = 0; i < first.ids.size(); ++i) different += hardware.ids[i] != first.ids[i];
    EXPECT_LT(different, first.ids.size() / 200);
}

TEST(Deform, OneDispatchServesAllMeshesAndViewsAndOnlyWhenAPoseChanges) {
    Stage stage;
    Puppets puppets(stage, Tube().file());
    add_puppet_field(puppets, 9);
    const Puppets::Copy copy = puppets.add(0);
    const std::vector<ViewProxy> views(5, field_view);
    stage.draw_all(views, {Output::depth}, false);

    stage.move(copy.instance, dmat4(1));
    stage.draw_all(views, {Output::depth}, false);
    stage.move(copy.instance, dmat4(1));
    const uint without = stage.draw_all(views, {Output::depth}, false).report.dispatches;
    EXPECT_EQ(pass_count(stage.report, "deform"), 0);
    puppets.pose(copy, 0.3);
    puppets.pose({MeshId(uint(copy.mesh) - 1), InstanceId(0)}, 0.3);
    EXPECT_EQ(stage.draw_all(views, {Output::depth}, false).report.dispatches, without + 1);
    EXPECT_EQ(pass_count(stage.report, "deform"), 1);
}

TEST(Deform, ChurnLeavesThePictureOfAFreshWorld) {
    Stage stage, fresh;
    Puppets puppets(stage, Tube().file()), others(fresh, Tube().file());
    Dice dice(8);
    std::vector<std::pair<Puppets::Copy, double>> living;
    for (int round = 0; round < 200; ++round) {
        const double seconds = dice.between(0, 1);
        const int action = living.size() < 3 ? 0 : dice.whole(0, 5);
        if (action <= 1) living.emplace_back(puppets.add(seconds, placed(dice.point(1.5))), seconds);
        const auto chosen = living.begin() + dice.whole(0, int(living.size()) - 1);
        if (action == 2) {
            puppets.remove(chosen->first);
            living.erase(chosen);
        } else {
            puppets.pose(chosen->first, chosen->second = seconds);
        }
        if (dice.whole(0, 2) == 0) stage.apply(command::BeginStep{});
        if (dice.whole(0, 15) == 0) stage.draw(field_view);
    }
    for (const auto& [copy, seconds] : living) others.add(seconds, copy.world_from_model);
    EXPECT_EQ(stage.draw(field_view).depth, fresh.draw(field_view).depth);
}

TEST(Deform, ACoarseLevelOfAStraightTubeStillBendsAndSwellsAsTheSourceDoes) {
    for (const double size : {1.0, 50.0}) {
        const Tube tube{.rings = 96, .sides = 32, .model_from_skeleton = placed(dvec3(0), dvec3(size))};
        Stage stage;
        Puppets puppets(stage, tube.file());
        puppets.add(1);
        for (const uint side : {200u, 50u}) {
            const ViewProxy view = looking(dvec3(0, 1, 4) * size, dvec3(0, 1, 0) * size, {side, side});
            stage.settings.lod.error_pixels = 0;
            const std::vector<uint> fine = stage.draw(view).ids;
            const std::uint64_t source_triangles = stage.report.triangles_rasterized;
            stage.settings.lod.error_pixels = 1;
            const std::vector<uint> coarse = stage.draw(view).ids;
            EXPECT_LT(stage.report.triangles_rasterized, source_triangles / (side == 50 ? 3 : 1)) << side;

            int strays = 0;
            for (uint pixel = side + 1; pixel < fine.size() - side - 1; ++pixel) {
                bool matched = false;
                for (const uint row : {pixel - side, pixel, pixel + side}) {
                    for (const uint near : {row - 1, row, row + 1}) matched |= fine[near] == coarse[pixel];
                }
                strays += !matched;
            }
            EXPECT_EQ(strays, 0) << size << ' ' << side;
        }
    }
}

TEST(Deform, MotionIsThatOfTheVerticesSinceTheStepBegan) {
    const Tube tube;
    const ViewProxy view = pixel_view({200, 200});
    const dmat4 world_from_model = placed({110, -180, 0}, {80, 80, 8});
    Stage stage;
    stage.settings.lod.error_pixels = 0;
    Puppets puppets(stage, tube.file());
    const Puppets::Copy copy = puppets.add(0.9, world_from_model);
    const auto expect_motion = [&](double from, double to) {
        const std::vector<float> motion = stage.draw(view, {Output::motion}).motion;
        const MeshData before = tube.at(from), after = tube.at(to);
        for (uint ring = 1; ring < tube.rings; ++ring) {
            const uint front = ring * (tube.sides + 1);
            const auto pixel_of = [&](const MeshData& mesh) {
                return dvec2(world_from_model * dvec4(mesh.positions[front], 1)) * dvec2(1, -1);
            };
            const uvec2 pixel(pixel_of(after));
            const float* found = &motion.at(std::size_t{2} * (pixel.y * view.size.x + pixel.x));
            // The pixel's centre is not quite at the vertex.
            EXPECT_LE(glm::distance(dvec2(found[0], found[1]), pixel_of(after) - pixel_of(before)), 1.5 * (to - from))
                << from << " to " << to << ", ring " << ring;
        }
    };
    // Several steps, and several poses in the last, come before the first frame.
    for (const double seconds : {0.1, 0.8}) {
        stage.apply(command::BeginStep{});
        puppets.pose(copy, seconds);
    }
    puppets.pose(copy, 0.4);
    expect_motion(0.1, 0.4);
    puppets.pose(copy, 0.5);
    expect_motion(0.1, 0.5);
    stage.apply(command::BeginStep{});
    expect_motion(0.5, 0.5);
    puppets.pose(copy, 0.7);
    expect_motion(0.5, 0.7);
}

TEST(Deform, MisuseIsRefused) {
    Stage stage;
    Puppets puppets(stage, Tube().file());
    const MeshId posed = puppets.add(0).mesh, rigid = stage.add(make_box());
    const auto refusal = [&](const Command& command) { return refusal_of([&] { stage.apply(command); }); };
    const auto pose = [](MeshId mesh) { return command::PoseMeshes{std::make_shared<PoseBatch>(PoseBatch{{{mesh}}})}; };
    EXPECT_THAT(refusal(command::AddPosedMesh{MeshId(7), rigid}), HasSubstr("cannot be posed"));
    EXPECT_THAT(refusal(command::RemoveMesh{Puppets::source}), HasSubstr("cannot be removed"));
    EXPECT_THAT(refusal(pose(rigid)), HasSubstr("no posed mesh"));
    EXPECT_THAT(refusal(pose(posed)), HasSubstr("lacks some"));
}

TEST(RangeAllocator, NeverOverlapsStaysCompactAndEndsEmpty) {
    RangeAllocator line;
    Dice dice(1);
    std::map<std::uint64_t, std::uint64_t> held;
    for (int round = 0; round < 20'000; ++round) {
        if (held.size() == 100) {
            const auto chosen = std::next(held.begin(), dice.whole(0, 99));
            line.free(chosen->first, chosen->second);
            held.erase(chosen);
        }
        const std::uint64_t size = dice.whole(1, 100), first = line.allocate(size);
        const auto after = held.lower_bound(first);
        ASSERT_LE(first + size, after == held.end() ? line.end() : after->first);
        ASSERT_TRUE(after == held.begin() || std::prev(after)->first + std::prev(after)->second <= first);
        ASSERT_LT(line.end(), 100 * 100);
        held.emplace(first, size);
    }
    for (const auto& [first, size] : held) line.free(first, size);
    EXPECT_EQ(line.end(), 0);
}

}  // namespace
}  // namespace oriel::test

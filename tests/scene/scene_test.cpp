#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <set>

#include "base/field_io.h"
#include "scene/io/copies.h"
#include "scene/io/load.h"
#include "scene/io/scene_file.h"
#include "scene/query/framing.h"
#include "scene/sync/scene_sync.h"
#include "support/commands.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::scene {
namespace {

using std::numbers::pi;
using test::refusal_of;
using test::ScratchFolder;
using testing::AllOf;
using testing::HasSubstr;

/// A triangle on the node "first", 1 m up under "root"; again on "second"; a light; and a camera.
constexpr std::string_view small_model = R"({
  "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 2, 3]}],
  "extensionsUsed": ["KHR_lights_punctual"], "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
  "nodes": [{"name": "root", "translation": [0, 1, 0], "children": [1]}, {"name": "first", "mesh": 0},
            {"name": "second", "mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
            {"name": "tripod", "camera": 0, "translation": [0, 0, 5]}],
  "cameras": [{"name": "lens", "type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36,
               "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

std::shared_ptr<World> built(std::string_view file, const std::filesystem::path& folder = {}) {
    auto world = std::make_shared<World>();
    build_world(*world, file, "a.json", folder);
    world->settle();
    return world;
}

std::shared_ptr<World> world_of(std::string_view entities, const std::filesystem::path& folder = {}) {
    return built(fmt::format(R"({{"entities": [{}]}})", entities), folder);
}

std::shared_ptr<World> loaded(const std::filesystem::path& file, const LoadOptions& options = {}) {
    auto world = std::make_shared<World>();
    load_world(*world, file, options);
    world->settle();
    return world;
}

MATCHER_P(is_at, expected, "") {
    *result_listener << fmt::format("is ({}, {}, {})", arg.x, arg.y, arg.z);
    return glm::distance(dvec3(arg), expected) < 1e-6;
}

TEST(SceneFile, ChildrenAreScaledThenTurnedThenMovedInDoubles) {
    const auto world = world_of(R"({"position": [6378137.123, 0, 0], "rotation": [0, 0.707, 0, 0.707],
        "scale": [2, 2, 2], "children": [{"position": [1, 0, 0], "shape": {"size": [1, 2, 3]}}]})");
    EXPECT_THAT(world->bounds().center(), is_at(dvec3(6378137.123, 0, -2)));
    EXPECT_THAT(world->bounds().half_size(), is_at(dvec3(3, 2, 1)));
}

TEST(SceneFile, LightsAndCamerasTakeDirectionButNoScale) {
    const auto world = world_of(R"({"scale": [-3, 3, 3], "children": [{"name": "both", "position": [0, 1, 0],
        "look_at": [0, 0, 0], "light": {"type": "spot", "outer_cone": 30}, "camera": {"fov": 90}}]})");
    const PlacedLight light = world->lights().slots().at(0).value();
    EXPECT_THAT(light.world_from_light[2], is_at(dvec3(0, 1, 0)));
    EXPECT_FLOAT_EQ(light.light.outer_cone_radians, pi / 6);
    const PlacedCamera camera = find_camera(*world, "both");
    EXPECT_THAT(camera.eye, is_at(dvec3(0, 3, 0)));
    EXPECT_THAT(camera.world_from_view[0], is_at(dvec3(1, 0, 0)));
    EXPECT_THAT(camera.world_from_view[1], is_at(dvec3(0, 0, -1)));
    EXPECT_DOUBLE_EQ(camera.lens.vertical_fov_radians, pi / 2);
}

TEST(SceneFile, TheExampleSurvivesWritingAndReading) {
    const SceneFile file = parse_scene_file(test::read_text("examples/still-life.json"), "example");
    const std::string written = write_fields(table_of<SceneFile>(), &file);
    const SceneFile again = parse_scene_file(written, "written");
    EXPECT_EQ(write_fields(table_of<SceneFile>(), &again), written);
    EXPECT_EQ(built(written)->bounds().max, built(test::read_text("examples/still-life.json"))->bounds().max);
}

TEST(SceneFile, RefusalsNameTheFileAndTheField) {
    for (const auto& [entity, message] : {
             std::pair{R"({"children": [{"postion": 1}]})", "/children/0/postion is an unknown key; did you mean"},
             {R"({"rotation": [0, 90, 0, 0]})", "/rotation must be a quaternion"},
             {R"({"look_at": [0, 0, 0]})", "/look_at is the entity's own position"},
             {R"({"look_at": [1, 0, 0], "rotation": [0, 0, 0, 1]})", " has both"},
             {R"({"model": "a.glb", "shape": {}})", " has both"},
             {R"({"model": "absent.glb"})", "/model: absent.glb"},
             {R"({"shape": {"size": [1, 0, 1]}})", "/shape/size must be above 0"},
             {R"({"material": {}})", "/material needs a"},
             {R"({"animation": {}})", "/animation needs a"},
             {R"({"shape": {}, "animation": {"clips": [{"clip": "Run"}]}})",
              "/animation/clips/0/clip: the model has no clips"},
             {R"({"shape": {}, "materials": [{"name": "oak"}]})",
              "/materials/0/name: no material of the model is named"},
             {R"({"shape": {}, "material": {"file": "a.glb", "metallic": 1}})",
              "/material has \"file\" and other keys"},
             {R"({"shape": {}, "copies": {}})", "/copies needs either"},
             {R"({"shape": {}, "copies": {"grid": {"count": [1e7, 1e7, 1e7]}}})", "/copies/grid/count makes"},
             {R"({"camera": {"near": 2, "far": 1}})", "/camera/far is 1"},
             {R"({"light": {"type": "spot", "inner_cone": 50}})", "/light/inner_cone is 50"},
             {R"({"scale": [1e15, 1, 1], "children": [{"scale": [1e15, 1, 1]}]})", "/children/0 reaches more"},
         }) {
        EXPECT_THAT(refusal_of([&] { world_of(entity); }), HasSubstr(std::string("a.json: /entities/0") + message));
    }
    EXPECT_THAT(refusal_of([] { parse_scene_file(R"({"terrain": 1, "format": 3})", "a.json"); }),
                HasSubstr("a.json: /format is 3, but this Oriel reads formats up to 2"));
}

TEST(SceneFile, PathsAreRelativeToTheFileInAnySpelling) {
    const ScratchFolder folder;
    const auto model = folder.write("my modèles/A+B.GLTF", small_model);
    const auto file = folder.write("scenes/SCENE.JSON",
                                   "\xEF\xBB\xBF{\"entities\": [\r\n"
                                   R"({"model": "../my modèles/A+B.GLTF"},)"
                                   R"({"model": "..\\my modèles\\A+B.GLTF"}]})");
    const auto world = loaded(file);
    ASSERT_EQ(world->entity_count(), 2);
    EXPECT_EQ(world->flat(0), world->flat(1));
    EXPECT_EQ(loaded(model)->flat(0)->triangle_count, 2);
}

TEST(SceneFile, ConfinementHoldsForEveryKindOfReference) {
    const ScratchFolder folder;
    folder.write("outside.gltf", small_model);
    folder.write("outside.csv", "1,2,3");
    folder.write("outside.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x81\x80\x80\x80\x81");
    folder.write("in/inside.gltf", small_model);
    std::filesystem::create_symlink(folder / "outside.gltf", folder / "in/link.gltf");
    const LoadOptions confined{.confine_to = folder / "in"};
    for (const char* json :
         {R"({"entities": [{"model": "../outside.gltf"}]})", R"({"entities": [{"model": "link.gltf"}]})",
          R"({"entities": [{"shape": {}, "copies": {"file": "../outside.csv"}}]})",
          R"({"environment": {"file": "../outside.hdr"}})"}) {
        const auto file = folder.write("in/a.json", json);
        EXPECT_NO_THROW(loaded(file)) << json;
        EXPECT_THROW(loaded(file, confined), Error) << json;
    }
    EXPECT_NO_THROW(loaded(folder.write("in/a.json", R"({"entities": [{"model": "inside.gltf"}]})"), confined));
}

TEST(World, EachIdNamesTheNodeAndCopyThatCarriesIt) {
    const ScratchFolder folder;
    folder.write("m.gltf", small_model);
    const auto world = world_of(R"({"name": "box", "shape": {}}, {"name": "row", "model": "m.gltf",
        "copies": {"grid": {"count": [3, 1, 1], "spacing": [10, 0, 0]}}})",
                                folder.path());
    SceneSync scene_sync;
    scene_sync.send({&world, 1}, SceneSync::Motion::nothing);
    std::set<uint> ids;
    const auto batches = test::only<command::AddInstances>(scene_sync.take_commands());
    for (const InstanceProxy& instance : batches.at(0).instances) {
        ids.insert(instance.object_id);
        const WorldObject object = find_object(*world, instance.object_id).value();
        const bool is_first = world->flat(object.entity)->model.nodes[object.piece.value().node].name == "first";
        EXPECT_EQ((*world)[object.entity].extras->name, instance.object_id == 1 ? "box" : "row");
        EXPECT_THAT(instance.world_from_object[3], is_at(dvec3(10.0 * object.copy, is_first ? 1 : 0, 0)));
    }
    EXPECT_EQ(ids, (std::set<uint>{1, 2, 3, 4, 5, 6, 7}));
    EXPECT_FALSE(find_object(*world, 0) || find_object(*world, 8));
    EXPECT_EQ(world->lights().count(), 3);
}

TEST(World, CamerasAreFoundByNodeNameOwnNameOrIndex) {
    const ScratchFolder folder;
    const auto world = loaded(folder.write("m.gltf", small_model));
    for (const char* name : {"tripod", "lens", "0"}) EXPECT_THAT(find_camera(*world, name).eye, is_at(dvec3(0, 0, 5)));
    EXPECT_THAT(refusal_of([&] { find_camera(*world, "Tripod"); }), HasSubstr("did you mean \"tripod\"?"));
}

TEST(Copies, AMillionStandOnTheirGridWithEvenlySpreadTurns) {
    const CopyGrid grid{.count = {1000, 1, 1000}, .spacing = {6, 0, 5}, .random_turn = 180, .seed = 7};
    const std::vector<dmat4> copies = grid_copies(grid, "");
    ASSERT_EQ(copies.size(), 1'000'000);
    EXPECT_THAT(copies[2003][3], is_at(dvec3(18, 0, 10)));
    dvec3 mean_x_axis(0);
    for (const dmat4& copy : copies) mean_x_axis += dvec3(copy[0]) / 1e6;
    EXPECT_LT(glm::distance(mean_x_axis, dvec3(0, 0, -2 / pi)), 0.003);

    EXPECT_EQ(grid_copies({.random_turn = 180, .seed = 7}, "").front(), copies.front());
    EXPECT_NE(grid_copies({.random_turn = 180, .seed = 8}, "").front(), copies.front());
}

TEST(Copies, ListsReadTheSameHoweverTheyWereSaved) {
    const std::vector<dmat4> expected = {{-2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -2, 0, 1.5, -2, 3, 1}, dmat4(1)};
    for (const char* text : {
             "1.5,-2,3,0,1,0,0,2\n0,0,0,0,0,0,1,1",
             "# from NumPy\n1.5e+00 -2  3 0 1 0 0 2 2 2\n\n0 0 0 0 0 0 1 1 1 1\n",
             "\xEF\xBB\xBFX;Y;Z;QW;QX;QY;QZ;Scale;;\r\n1.5;-2;+3;0;0;1;0;2;;\r\n;;;;;;;;;\r\n0;0;0;1;0;0;0;1;;\r\n",
             "\"1.5\"\t-2\t3\t0\t1\t0\t0\t2\r0\t0\t0\t0\t0\t0\t1\t1\r",
         }) {
        EXPECT_EQ(parse_copies(text, "c.csv"), expected) << text;
    }
}

TEST(Copies, ListsThatCouldBeMisreadAreRefusedByLine) {
    for (const auto& [text, message] : {std::pair{"1,5;2;3", "line 1: x must be a number"},
                                        {"1,2,3\r\n\r\n1,2", "line 3: 2 values, but the first line has 3"},
                                        {"1,2,3\n1,,3", "line 2: y must be a number"},
                                        {"1,2,3\n#N/A,2,3", "line 2: x must be a number"},
                                        {"1,2,nan", "line 1: z must be a number"},
                                        {"1,2,3,4", "line 1: 4 values"},
                                        {"0,0,0,0,45,0,0", "line 1: qx, qy, qz, qw must be"},
                                        {"x,y,z,yaw", "line 1: column 4 has an unknown name"},
                                        {"x,y,z,qw", "line 1: qx, qy, qz and qw go together"}}) {
        EXPECT_THAT(refusal_of([&] { parse_copies(text, "c.csv"); }), HasSubstr(std::string("c.csv: ") + message));
    }
}

TEST(Framing, EveryCornerIsInViewAndTheyAreCentredAndFillOneAxis) {
    EXPECT_TRUE(rc::check([] {
        const auto number = [](double low, double high) {
            return std::lerp(low, high, *rc::gen::inRange(0, 100) / 100.0);
        };
        std::string entities = "{}";
        std::vector<dvec3> corners;
        for (int count = *rc::gen::inRange(1, 5); count > 0; --count) {
            const dvec3 center(number(-5, 5), number(-5, 5), number(-5, 5));
            const dvec3 size(number(1, 4), number(1, 4), number(1, 4));
            entities += fmt::format(R"(, {{"position": [{}, {}, {}], "scale": [{}, {}, {}], "shape": {{}}}})", center.x,
                                    center.y, center.z, size.x, size.y, size.z);
            for (int i = 0; i < 8; ++i) corners.push_back(center + size * (dvec3(i & 1, i >> 1 & 1, i >> 2) - 0.5));
        }
        const auto world = world_of(entities);
        const double aspect = number(0.3, 3);
        const double fov = number(0.2, 1);
        const PlacedCamera camera = frame_world(*world, aspect, fov);
        const Lens lens = fit_clip_planes(camera.lens, world->bounds(), camera.eye, camera.world_from_view);
        Box seen;
        for (const dvec3& corner : corners) {
            const dvec3 point = (corner - camera.eye) * camera.world_from_view;
            RC_ASSERT(-point.z > lens.near);
            seen.add(point / (-point.z * std::tan(fov / 2)) / dvec3(aspect, 1, 1));
        }
        RC_ASSERT(std::max({-seen.min.x, -seen.min.y, seen.max.x, seen.max.y}) < 0.9);
        RC_ASSERT(std::max(seen.half_size().x, seen.half_size().y) > 0.85);
        RC_ASSERT(std::max(std::abs(seen.center().x), std::abs(seen.center().y)) < 0.02);
    }));
}

TEST(Framing, WhatLiesFlatIsSeenFromHigherUp) {
    const auto elevation = [](std::string_view shape) {
        return std::asin(frame_world(*world_of(fmt::format(R"({{"shape": {}}})", shape)), 1, 1).world_from_view[2].y);
    };
    EXPECT_NEAR(elevation(R"({"type": "plane", "size": [10, 0, 10]})"), pi / 4, 1e-9);
    EXPECT_NEAR(elevation(R"({"size": [10, 1, 1]})"), pi / 9, 1e-9);
}

TEST(Framing, ASphereIsFramedByItsSurfaceAtEveryScale) {
    for (const double scale : {0.0001, 1.0, 100000.0}) {
        const auto world =
            world_of(fmt::format(R"({{"scale": [{0}, {0}, {0}], "shape": {{"type": "sphere"}}}})", scale));
        const PlacedCamera camera = frame_world(*world, 2, pi / 4);
        const double distance = glm::length(camera.eye) / scale;
        EXPECT_NEAR(std::tan(std::asin(0.5 / distance)) / std::tan(pi / 8), 0.88, 0.005);
        const double near =
            fit_clip_planes(camera.lens, world->bounds(), camera.eye, camera.world_from_view).near / scale;
        EXPECT_THAT(near, AllOf(testing::Gt(0.1), testing::Lt(distance - 0.5)));
    }
}

TEST(Framing, AnOrthographicFarPlaneIsKeptUnlessItLiesFarBeyondTheScene) {
    const auto far = [](double asked) {
        return fit_clip_planes({.orthographic = true, .far = asked}, {dvec3(-1), dvec3(1)}, {0, 0, 5}, dmat3(1)).far;
    };
    EXPECT_EQ(far(5), 5);
    EXPECT_THAT(far(1e9), AllOf(testing::Gt(6), testing::Lt(12)));
}

TEST(Framing, NothingToFrameStillGivesACamera) {
    for (const char* entities : {"", R"({"scale": [0, 0, 0], "shape": {}})"}) {
        const auto world = world_of(entities);
        const PlacedCamera camera = frame_world(*world, 1, 1);
        const Lens lens = fit_clip_planes({.orthographic = true, .near = 0}, world->bounds(), camera.eye, dmat3(1));
        EXPECT_NEAR(glm::length(camera.eye), 1, 1e-9);
        EXPECT_TRUE(lens.near > 0 && lens.far > lens.near && std::isfinite(lens.far));
    }
}

}  // namespace
}  // namespace oriel::scene

// What a small file may imply is refused from its counts.
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "scene/io/load.h"
#include "support/gltf/builder.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::scene {
namespace {

using testing::HasSubstr;

/// `entity` may have `#` where its number goes.
std::string repeated(const std::string& entity, int count) {
    std::vector<std::string> all(count, entity);
    for (int i = 0; i < count && entity.find('#') != std::string::npos; ++i)
        all[i].replace(entity.find('#'), 1, std::to_string(i));
    return fmt::format("{}", fmt::join(all, ","));
}

TEST(SceneLimits, AreRefusedByNameBeforeAnyEntityIsMade) {
    const test::ScratchFolder folder;
    test::Gltf lamp = test::model_of(test::make_quad());
    lamp["/extensions/KHR_lights_punctual/lights/0/type"] = "point";
    lamp["/nodes/0/extensions/KHR_lights_punctual/light"] = 0;
    lamp.add_root_node({{"mesh", 0}});
    lamp.write(folder.path());
    folder.write("rows.csv",
                 "x,y,z\n" + fmt::format("{}", fmt::join(std::vector<std::string>(100'000, "0,0,0"), "\n")));
    const std::pair<std::string, std::string> cases[] = {
        {repeated(R"({"shape": {}, "copies": {"grid": {"count": [3000, 3000, 1]}}})", 3),
         "/2 brings the scene to 27000000 instances"},
        {repeated(R"({"shape": {}, "copies": {"file": "rows.csv"}})", 201),
         "/200 brings the scene to 20100000 instances"},
        {R"({"model": "model.glb", "copies": {"grid": {"count": [4000, 4000, 1]}}})",
         "/0 brings the scene to 32000000 instances"},
        {R"({"model": "model.glb", "copies": {"grid": {"count": [1000, 1000, 1]}}})",
         "/0 brings the scene to 1000000 lights"},
        {R"({}, {"scatter": {"size": [80, 80], "density": 10000, "genera": [{"shape": {}}]}})",
         "/1/scatter/density is 10000"},
        {repeated(R"({"scatter": {"size": [80, 80], "density": 4000, "genera": [{"shape": {}}]}})", 3),
         "/2/scatter brings the scene to"},
        {R"({}, {"terrain": {"noise": {"resolution": 16385}, "upsample": 2}})", "/1/terrain/upsample would make"},
        {repeated(R"({"water": {}})", 257), "/256 brings the scene to 257 waters, but the limit is 256"},
        {repeated(R"({"probe": {}})", 257), "/256 brings the scene to 257 reflection probes"},
        {repeated(R"({"nature": {"seed": #}})", 1025), "/1024 brings the scene to 1025 different plants"},
        {repeated(R"({"terrain": {"flat_resolution": [16385, 16385]}})", 4),
         "/3 brings the scene to 1073872900 samples"},
        {repeated(R"({"particles": {"rate": 1e6, "lifetime": [10, 10]}})", 7),
         "/6 brings the scene to 70000000 particles"},
    };
    for (const auto& [entities, message] : cases) {
        World world;
        const std::string text = fmt::format(R"({{"entities": [{}]}})", entities);
        EXPECT_THAT(test::refusal_of([&] { build_world(world, text, "a.json", folder.path()); }),
                    HasSubstr("a.json: /entities" + message));
        EXPECT_EQ(world.entity_count(), 0);
    }
}

TEST(SceneLimits, OfGraphsAreRefusedWhileLoading) {
    const test::ScratchFolder folder;
    const auto refusal = [&](const std::string& entities) {
        World world;
        return test::refusal_of(
            [&] { build_world(world, R"({"entities": [)" + entities + "]}", "a.json", folder.path()); });
    };
    for (int i = 0; i <= 1020; ++i)
        folder.write(fmt::format("{}.json", i), fmt::format(R"({{"outputs": {{"roughness": {}}}}})", i / 2048.0));
    EXPECT_THAT(refusal(repeated(R"({"shape": {}, "material": {"graph": "#.json"}})", 1021)),
                HasSubstr("a.json: /entities/1020 brings the scene past 1020 different material graphs"));
    EXPECT_EQ(refusal(repeated(R"({"water": {}, "visible": false})", 300)), "(accepted)");
}

TEST(SceneLoading, EndsOnceItIsToldToStop) {
    World world;
    int asked = 0;
    const LoadOptions options{.should_stop = [&] { return ++asked > 15; }};
    EXPECT_THROW(build_world(world, R"({"entities": [)" + repeated("{}", 10) + "]}", "a.json", {}, options), Error);
    EXPECT_LT(world.entity_count(), 10);
}

}  // namespace
}  // namespace oriel::scene

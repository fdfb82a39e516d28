// Nested scenes, against their flattened twins.
#include <random>
#include <thread>

#include "levels/levels.h"

namespace oriel::test {
namespace {

class Nested : public Level {
protected:
    Nested() {
        model_of(make_quad(), {{"pbrMetallicRoughness", {{"baseColorFactor", {0, 0, 1, 1}}}}})
            .write(write("parts/chair.json", chair).parent_path());
        write("parts/room.json", R"({"name": "floor", "shape": {"size": [4, 0.1, 4]}},
            {"name": "left", "position": [-1, 0, 0], "scene": "chair.json"},
            {"name": "right", "position": [1, 0, 0], "scene": "chair.json", "changes": [{"entity": "seat", "set": {"tint": [1, 0, 0]}}]},
            {"name": "lamp", "position": [0, 2, 1], "light": {"intensity": 5, "range": 9}}, {"name": "preview", "camera": {}})");
    }

    const std::string chair = R"({"name": "seat", "position": [0, 0.5, 0], "shape": {"size": [0.6, 0.1, 0.6]},
        "children": [{"name": "back", "position": [0, 0.4, -0.3], "scale": [0.3, 0.3, 0.3], "model": "model.glb"}]})";
    const std::string eye = R"({"position": [1, 3, 7], "look_at": [0, 0, 0], "camera": {}})";
};

/// The names, places and keys of all entities, whatever their order among their siblings.
std::multiset<std::string> outline_of(const std::vector<Entity>& entities, const std::string& path = "") {
    std::multiset<std::string> lines;
    for (const Entity& entity : entities) {
        Json keys = keys_of(entity);
        for (const char* key : {"scene", "changes", "stream", "model"}) keys.erase(key);
        lines.insert(path + keys.dump());
        lines.merge(outline_of(entity.children(), path + entity.name() + "/"));
    }
    return lines;
}

void collect(const std::vector<Entity>& entities, std::vector<Entity>& all) {
    for (const Entity& entity : entities) {
        all.push_back(entity);
        collect(entity.children(), all);
    }
}

TEST_F(Nested, ALevelDrawsTheBytesOfItsFlattenedTwin) {
    const Scene nested =
        load(write("level.json",
                   R"({"position": [0, 0, -1], "rotation": [0, 0.6, 0, 0.8], "scene": "PARTS\\room.json", "changes": [
        {"entity": "left/seat/back", "remove": true}, {"entity": "lamp", "set": {"light": {"color": [1, 0.5, 0], "range": null}}},
        {"entity": "right/seat/back", "children": [{"position": [0, 2, 0], "model": "parts/model.glb"}]}]}, )" +
                       eye));
    const Scene flat =
        parse(R"({"position": [0, 0, -1], "rotation": [0, 0.6, 0, 0.8], "children": [{"shape": {"size": [4, 0.1, 4]}},
        {"position": [-1, 0, 0], "children": [{"position": [0, 0.5, 0], "shape": {"size": [0.6, 0.1, 0.6]}}]},
        {"position": [1, 0, 0], "children": [{"position": [0, 0.5, 0], "shape": {"size": [0.6, 0.1, 0.6]}, "tint": [1, 0, 0], "children": [
            {"position": [0, 0.4, -0.3], "scale": [0.3, 0.3, 0.3], "model": "parts/model.glb",
             "children": [{"position": [0, 2, 0], "model": "parts/model.glb"}]}]}]},
        {"position": [0, 2, 1], "light": {"intensity": 5, "color": [1, 0.5, 0]}}]}, )" +
              eye);
    const Pictures expected = draw(flat);
    EXPECT_GT(covered_pixels(expected), 400);
    EXPECT_TRUE(same_pictures(draw(nested), expected));
    EXPECT_TRUE(same_pictures(draw(reloaded(nested)), expected));
    EXPECT_TRUE(same_pictures(draw(nested.copy()), expected));
    EXPECT_EQ(nested.summary().meshes, 2);
}

TEST_F(Nested, OnlyWhatDiffersIsSavedSoThatTheFileStillShowsThrough) {
    const Scene scene = parse(R"({"name": "holder", "scene": "parts/chair.json"})");
    EXPECT_FALSE(keys_of(scene.find("holder")).contains("changes"));
    EXPECT_EQ(scene.find("back").holder(), scene.find("holder"));
    EXPECT_FALSE(scene.find("holder").holder());
    scene.find("back").set_position({1, 2, 3});
    EXPECT_EQ(keys_of(scene.find("holder"))["changes"],
              Json::parse(R"([{"entity": "seat/back", "set": {"position": [1, 2, 3]}}])"));

    scene.save(folder / "level.json");
    write("parts/chair.json", R"({"name": "new"}, {"name": "seat", "children": [{"name": "back", "class_id": 7}]})");
    const Scene later = load(folder / "level.json");
    EXPECT_EQ(later.find("back").world_position().y, 2);
    EXPECT_EQ(later.find("back").class_id(), 7);
}

TEST_F(Nested, AnyEditsSurviveSavingAndStreamingOutAndIn) {
    for (unsigned seed = 0; seed < 25; ++seed) {
        std::mt19937 random(seed);
        Scene scene = parse(
            R"({"name": "a", "scene": "parts/room.json", "stream": {"distance": 10}}, {"name": "b", "scene": "parts/room.json"})");
        for (int edit = 0; edit < 8; ++edit) {
            std::vector<Entity> all;
            collect(scene.roots(), all);
            Entity one = all[random() % all.size()];
            const Entity other = all[random() % all.size()];
            const bool can_move = one.name() != "a" && one.name() != "b";
            switch (random() % 6) {
                case 0:
                    one.set_position({0, double(random() % 3), 0});
                    break;
                case 1:
                    one.set_metadata(R"({"kept": null})").set_light(Light{.intensity = 2});
                    break;
                case 2:
                    scene.create("added").set_parent(one).set_mesh(Mesh::box());
                    break;
                case 3:
                    if (can_move) scene.create().restore(one.snapshot()).set_parent(one.parent());
                    break;
                case 4:
                    if (can_move) refusal_of([&] { one.set_parent(other); });
                    break;
                default:
                    if (can_move) one.destroy();
            }
        }
        const std::multiset<std::string> expected = outline_of(scene.roots());
        EXPECT_EQ(outline_of(reloaded(scene).roots()), expected) << seed;
        // Saving at any moment of streaming loses nothing.
        for (int step = 0; step < 3; ++step) scene.stream({100, 0, 0}, {.entities = 2});
        EXPECT_EQ(outline_of(reloaded(scene).roots()), expected) << seed;
        scene.stream({100, 0, 0}, {.wait = true});
        EXPECT_TRUE(std::ranges::none_of(scene.find("a").children(),
                                         [](const Entity& child) { return child.holder().has_value(); }));
        EXPECT_EQ(outline_of(reloaded(scene).roots()), expected) << seed;
        scene.stream({0, 0, 0}, {.wait = true});
        EXPECT_EQ(outline_of(scene.roots()), expected) << seed;
    }
}

TEST_F(Nested, AnUpdateKeepsTheEntitiesUnlessTheSceneOrItsChangesDiffer) {
    Scene scene;
    Entity holder = scene.create().set("scene", (folder / "parts/chair.json").string());
    const Entity own = scene.create().set_parent(holder);
    const Entity seat = scene.find("seat").set_material(Material::create({.roughness = 0.1f}));
    holder.set("position", "1,0,0");
    EXPECT_TRUE(seat.alive());
    holder.set("changes", R"([{"entity": "back", "remove": true}])");
    EXPECT_FALSE(seat.alive());
    EXPECT_EQ(scene.entity_count(), 3);
    EXPECT_THAT(refusal_of([&] { holder.set("changes", R"([{"entity": "bak"}])"); }), HasSubstr("no entity \"bak\""));
    EXPECT_EQ(scene.entity_count(), 3);
    holder.update("{}");
    EXPECT_EQ(holder.children(), std::vector{own});
}

TEST_F(Nested, ItStreamsByDistanceInTheBackgroundAndWithinItsBudget) {
    std::string many = R"({"shape": {}})";
    for (int index = 1; index < 100; ++index) many += R"(, {"shape": {}})";
    write("many.json", many);
    const auto level =
        write("level.json", R"({"position": [50, 0, 0], "scene": "many.json", "stream": {"distance": 10}})");
    EXPECT_EQ(load(level).entity_count(), 101);
    Scene scene = Scene::load(level, {.streaming = true});
    EXPECT_FALSE(scene.stream({39, 0, 0}));
    EXPECT_EQ(scene.entity_count(), 1);
    for (std::size_t before = 1; scene.stream({41, 0, 0}, {.entities = 16}); before = scene.entity_count()) {
        EXPECT_LE(scene.entity_count(), before + 16);
        shared_engine().render_frame({scene, Camera{}.look_at({50, 0, 5}, {50, 0, 0}), {8, 8}}, one_sample(),
                                     {Output::ids});
    }
    expect_no_validation_messages();
    EXPECT_EQ(scene.entity_count(), 101);
    EXPECT_FALSE(scene.stream({38.5, 0, 0}));
    scene.stream({37.5, 0, 0}, {.wait = true});
    EXPECT_EQ(scene.entity_count(), 1);

    write("many.json", R"({"shape": {"type": "cone"}})");
    EXPECT_THAT(refusal_of([&] { scene.stream({50, 0, 0}, {.wait = true}); }),
                AllOf(HasSubstr("many.json"), HasSubstr("/shape/type")));
    EXPECT_FALSE(scene.stream({50, 0, 0}));
}

class Streamed : public Nested {
protected:
    /// Returns a level that has streamed in a file, from near the origin.
    Scene streaming(const std::string& file) const {
        Scene scene = Scene::load(
            write("level.json", R"({"name": "holder", "scene": ")" + file + R"(", "stream": {"distance": 9}})"),
            {.cache_folder = {}, .streaming = true});
        go(scene, 0);
        return scene;
    }

    static void go(Scene& scene, double x) { scene.stream(Vec3{x, 0, 0}, {.wait = true}); }

    static std::string names_under(const Entity& entity) {
        std::string names;
        for (const Entity& child : entity.children()) names += child.name() + " ";
        return names;
    }
};

TEST_F(Streamed, ACycleOfFilesThatAreAlreadyReadIsRefused) {
    write("a.json", R"({"scene": "b.json", "stream": {}})");
    write("b.json", R"({"scene": "a.json", "stream": {}})");
    Scene scene =
        Scene::load(write("level.json", R"({"scene": "a.json", "stream": {}}, {"scene": "b.json", "stream": {}})"),
                    {.streaming = true});
    for (int cycle = 0; cycle < 2; ++cycle)
        EXPECT_THAT(refusal_of([&] { go(scene, 0); }), HasSubstr("would hold itself"));
    go(scene, 0);
    EXPECT_EQ(scene.entity_count(), 6u);
}

TEST_F(Streamed, RestoringItsHolderNeitherLosesNorDoublesIt) {
    Scene scene = streaming("parts/chair.json");
    Entity holder = scene.find("holder");
    const EntitySnapshot while_in = holder.snapshot();
    go(scene, 99);
    const EntitySnapshot while_out = holder.restore(while_in).snapshot();
    go(scene, 0);
    holder.restore(while_out);
    go(scene, 0);
    EXPECT_EQ(names_under(holder), "seat ");
    EXPECT_FALSE(keys_of(holder).contains("changes"));
}

TEST_F(Streamed, ItsFileMayChangeWhileItIsOut) {
    write("rocks.json", R"({"name": "rock"}, {"name": "rock", "class_id": 2})");
    Scene scene = streaming("rocks.json");
    scene.find("holder").children()[1].set_position({1, 0, 0});
    scene.create("added").set_parent(scene.find("holder"));
    go(scene, 99);
    write("rocks.json", R"({"name": "new"}, {"name": "rock"}, {"name": "rock", "class_id": 3}, {"name": "rock"})");
    go(scene, 0);
    for (const Scene& each : {scene, reloaded(scene)}) {
        EXPECT_EQ(names_under(each.find("holder")), "new rock rock rock added ");
        EXPECT_EQ(keys_of(each.find("holder").children()[2]),
                  Json::parse(R"({"name": "rock", "position": [1, 0, 0], "class_id": 3})"));
    }
}

TEST_F(Streamed, AnEntityThatLeavesItHalfWayTakesAllItsChildren) {
    write("cart.json", R"({"name": "cart", "children": [{"name": "a"}, {"name": "b"}, {"name": "c"}]})");
    Scene scene = streaming("cart.json");
    scene.stream(Vec3{99, 0, 0}, {.entities = 2});
    const Entity cart = scene.find("cart").set_parent(std::nullopt);
    go(scene, 99);
    EXPECT_EQ(names_under(cart), "a b c ");
}

TEST_F(Nested, AnEditedGraphIsSavedAndNothingElseIsCopied) {
    const std::string graph = read_text("examples/graphs/marble.json");
    folder.write("marble.json", graph);
    write("slab.json", R"({"shape": {}, "material": {"graph": "marble.json"}})");
    const Scene scene = parse(R"({"scene": "slab.json"})");
    reloaded(scene);
    EXPECT_FALSE(std::filesystem::exists(folder / "saved/scene.assets"));
    const std::string edited = read_text("examples/graphs/boards.json");
    scene.material_graphs().at(0).update(edited);
    EXPECT_EQ(reloaded(scene).material_graphs().at(0).text(), edited);
}

TEST_F(Nested, ItCountsTowardTheLimitsOfTheSceneThatHoldsIt) {
    std::string mirrors = R"({"capture": {}})";
    for (int more = 1; more < 40; ++more) mirrors += R"(, {"capture": {}})";
    write("hall.json", mirrors);
    EXPECT_THAT(refusal(mirrors + R"(, {"scene": "hall.json"})"), HasSubstr("80 captures"));
}

TEST_F(Nested, ACycleIsRefusedByName) {
    write("b.json", R"({"scene": "parts/../a.json"})");
    const auto first = write("a.json", R"({"scene": "b.json"})");
    EXPECT_THAT(refusal_of([&] { load(first); }), HasSubstr("a.json holds b.json holds a.json"));
    const Scene scene = parse(R"({"scene": "parts/room.json"})");
    EXPECT_THAT(refusal_of([&] { scene.save(folder / "parts/chair.json"); }), HasSubstr("would hold itself"));
}

TEST_F(Nested, FaultsNameTheirFileAndKey) {
    EXPECT_THAT(refusal(R"({"scene": "gone.json"})"), AllOf(HasSubstr("/entities/0/scene"), HasSubstr("gone.json")));
    EXPECT_THAT(refusal(R"({"scene": "parts/model.glb"})"), HasSubstr("give a model as \"model\""));
    EXPECT_THAT(refusal(R"({"changes": [{"entity": "a"}]})"), HasSubstr("needs a \"scene\""));
    EXPECT_THAT(refusal(R"({"scene": "parts/room.json", "changes": [{"entity": "seat"}]})"),
                HasSubstr("such as \"left/seat\""));
    EXPECT_THAT(
        refusal(R"({"scene": "parts/room.json", "changes": [{"entity": "lamp", "set": {"light": {"power": 1}}}]})"),
        HasSubstr("/entities/0/changes/0/set/light/power is an unknown key"));
    const auto outside = write("inner/level.json", R"({"scene": "../parts/chair.json"})");
    EXPECT_THAT(refusal_of([&] { Scene::load(outside, {.confine_to = folder / "inner"}); }), HasSubstr("outside"));

    // Each file places the one before it forty times.
    std::string entities = "{}";
    for (int level = 0; level < 6; ++level) {
        write(std::to_string(level) + ".json", entities);
        const std::string one = R"({"stream": {}, "scene": ")" + std::to_string(level) + R"(.json"})";
        entities = one;
        for (int copy = 1; copy < 40; ++copy) entities += "," + one;
    }
    EXPECT_THAT(refusal(entities), HasSubstr("nested entities, but the limit is"));
}

TEST_F(Nested, AHolderWhoseFileIsMissingKeepsItsKeysInAnEditor) {
    const std::string keys =
        R"({"scene": "gone.json", "changes": [{"entity": "a", "set": {"model": "parts/model.glb"}}]})";
    Scene::load(write("level.json", keys), {.placeholders = true}).save(folder / "parts/again.json");
    write("gone.json", R"({"name": "a"})");
    EXPECT_TRUE(load(folder / "parts/again.json").find("a").model());
}

}  // namespace
}  // namespace oriel::test

#include "editor/document.h"

#include <gmock/gmock.h>

#include <random>

#include "editor/commands.h"
#include "editor/json.h"
#include "editor/space.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::editor {
namespace {

using test::refusal_of;
using testing::HasSubstr;

class Editing : public testing::Test {
protected:
    Editing() {
        folder.write("paint.json", R"({"outputs": {"roughness": 0.25}})");
        folder.write("scene.json", R"({"entities": [
            {"name": "cart", "position": [1, 2, 3], "rotation": [0, 0.6, 0, 0.8], "scale": [2, 2, 2], "shape": {}, "children": [
                {"name": "wheel", "position": [1, 0, 0], "shape": {}, "material": {"graph": "paint.json"}},
                {"name": "lamp", "light": {}, "children": [{"name": "moth", "particles": {}}]},
                {"name": "seat"}]},
            {"name": "eye", "camera": {}},
            {"name": "land", "terrain": {"size": [16, 16], "flat_resolution": [17, 17], "paint_resolution": 16,
                                         "masks": [{"name": "woods"}]}}]})");
        document.emplace(Scene::load(folder / "scene.json"), folder / "scene.json");
    }

    /// Files that a save adds are named by their content, so this holds the terrain's edits and the graphs too.
    std::string state() const {
        document->scene().save(folder / "state.json");
        return test::read_text(folder / "state.json");
    }
    Entity find(std::string_view name) const { return document->scene().find(name); }

    void edit_at_random(std::mt19937& random) {
        const std::vector<Row> rows = document->rows();
        const Entity one = rows[random() % rows.size()].entity;
        const Entity other = rows[random() % rows.size()].entity;
        const double number = double(random() % 1000) / 1000;
        document->selection.set(one);
        if (random() % 3 == 0) document->selection.add(other);
        const std::function<void()> edits[] = {
            [&] { document->change(one, "Move", [&](Entity& entity) { entity.set_position({number, 0, 0}); }); },
            [&] {
                document->change(one, "Update",
                                 [&](Entity& entity) { entity.update(R"({"name": "mist", "fog": {}})"); });
            },
            [&] {
                document->change(one, "Sculpt", [&](Entity& entity) {
                    if (auto terrain = Terrain::of(entity)) terrain->raise({.radius = 50}, number);
                    if (auto terrain = Terrain::of(entity)) terrain->paint("woods", {.radius = 50}, number);
                });
            },
            [&] { document->change_surroundings(R"({"environment": {"intensity": )" + std::to_string(number) + "}}"); },
            [&] {
                for (const MaterialGraph& graph : one.material_graphs()) {
                    document->change_graph(graph, R"({"outputs": {"metallic": )" + std::to_string(number) + "}}");
                }
            },
            [&] { duplicate_selection(*document); },
            [&] { hide_selection(*document); },
            [&] { refusal_of([&] { reparent_selection(*document, other); }); },
            [&] { reparent_selection(*document, {}); },
            [&] {
                if (document->scene().roots().size() > 2) delete_selection(*document);
            }};
        edits[random() % std::size(edits)]();
        document->commit();
    }

    const test::ScratchFolder folder;
    std::optional<Document> document;
};

TEST_F(Editing, AnyWalkOfEditsUndosAndRedosPassesThroughTheSameFiles) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same edits in every run
    for (int round = 0; round < 8; ++round) {
        document.emplace(Scene::load(folder / "scene.json"));
        std::map<std::uint64_t, std::string> seen = {{document->history().state(), state()}};
        for (int step = 0; step < 80; ++step) {
            const unsigned choice = random() % 8;
            choice < 2 ? document->undo() : choice < 3 ? document->redo() : edit_at_random(random);
            ASSERT_EQ(seen.try_emplace(document->history().state(), state()).first->second, state())
                << round << " " << step;
        }
        while (!document->history().undo_label().empty()) {
            document->undo();
            ASSERT_EQ(seen.at(document->history().state()), state()) << round;
        }
        EXPECT_FALSE(document->is_modified());
        EXPECT_GT(seen.size(), 20u);
    }
}

TEST_F(Editing, ADragIsOneStepAndCanBeTakenBackBeforeItEnds) {
    const std::string before = state();
    const auto drag = [&] {
        for (const double x : {4, 5, 6})
            document->change(find("cart"), "Move", [&](Entity& cart) { cart.set_position({x, 0, 0}); });
    };
    drag();
    document->cancel();
    EXPECT_EQ(state(), before);
    EXPECT_EQ(document->history().redo_label(), "");
    drag();
    document->undo();
    EXPECT_EQ(state(), before);
    document->redo();
    EXPECT_EQ(find("cart").transform().position.x, 6);
}

TEST_F(Editing, ARefusedEditChangesNothing) {
    const std::string before = state();
    const auto spoil = [](Entity& entity) { entity.set_name("half done").update(R"({"model": "absent.glb"})"); };
    EXPECT_THAT(refusal_of([&] { document->change(find("cart"), "Change", spoil); }), HasSubstr("absent.glb"));
    document->selection.set(find("cart"));
    document->selection.add(find("eye"));
    EXPECT_THAT(refusal_of([&] { reparent_selection(*document, find("eye")); }),
                HasSubstr("\"eye\" cannot lie under itself"));
    EXPECT_EQ(state(), before);
    EXPECT_FALSE(document->is_modified());
}

TEST_F(Editing, ReparentingKeepsThePlaceInTheWorld) {
    const Matrix before = find("wheel").world_matrix();
    document->reparent(find("wheel"), find("eye"));
    EXPECT_EQ(find("wheel").parent(), find("eye"));
    EXPECT_THAT(find("wheel").world_matrix(), testing::Pointwise(testing::DoubleNear(1e-6), before));
}

TEST_F(Editing, ReparentingThatWouldShearIsRefused) {
    document->change(find("eye"), "Scale", [](Entity& eye) { eye.set_scale({3, 1, 1}); });
    const std::string before = state();
    EXPECT_THAT(refusal_of([&] { document->reparent(find("wheel"), find("eye")); }), HasSubstr("would be deformed"));
    EXPECT_EQ(state(), before);

    // A quarter turn keeps the axes at right angles.
    document->change(find("cart"), "Rotate", [](Entity& cart) { cart.look_at({9, 2, 3}); });
    const Matrix world = find("wheel").world_matrix();
    document->reparent(find("wheel"), find("eye"));
    EXPECT_THAT(find("wheel").world_matrix(), testing::Pointwise(testing::DoubleNear(1e-6), world));
}

TEST_F(Editing, ANewCameraDoesNotTakeTheRowOfADeletedEntity) {
    const auto saved_roots = [&] {
        document->save(folder / "saved.json");
        const Scene saved = Scene::load(folder / "saved.json");
        for (const Scene& scene : {saved, document->scene()}) EXPECT_EQ(scene.default_camera({8, 8}).position.y, 0);
        std::vector<std::string> names;
        for (const Entity& root : saved.roots()) names.push_back(root.name());
        return names;
    };
    document->remove(find("cart"));
    document->commit();
    const Scene other = Scene::parse(R"({"entities": [{"name": "drone", "position": [0, 9, 0], "camera": {}}]})");
    document->add_copy(other.roots().front(), {}, "Add");
    EXPECT_THAT(saved_roots(), testing::ElementsAre("eye", "land", "drone"));
    document->remove(find("eye"));
    document->undo();
    EXPECT_THAT(saved_roots(), testing::ElementsAre("eye", "land", "drone"));
    document->undo();
    document->undo();
    EXPECT_THAT(saved_roots(), testing::ElementsAre("cart", "eye", "land"));
}

TEST_F(Editing, DuplicatesAreNumberedAndBringTheirDescendantsOnce) {
    document->selection.set(find("lamp"));
    document->selection.add(find("moth"));
    duplicate_selection(*document);
    duplicate_selection(*document);
    EXPECT_EQ(document->selection.lead(), find("lamp 3"));
    EXPECT_EQ(find("lamp 2").parent(), find("cart"));
    EXPECT_EQ(find("lamp 3").children().size(), 1u);
    EXPECT_EQ(document->scene().entity_count(), 11u);
}

TEST_F(Editing, AnEditedGraphReachesItsFileOnlyWithASave) {
    const std::string edited = R"({"outputs": {"roughness": 0.75}})";
    document->change_graph(find("wheel").material_graphs().front(), edited);
    EXPECT_NE(test::read_text(folder / "paint.json"), edited);
    document->save(document->file());
    EXPECT_FALSE(document->is_modified());
    EXPECT_EQ(test::read_text(folder / "paint.json"), edited);
    EXPECT_THAT(test::read_text(document->file()), HasSubstr("\"paint.json\""));

    document->undo();
    EXPECT_TRUE(document->is_modified());
    document->save(document->file());
    EXPECT_THAT(test::read_text(folder / "paint.json"), HasSubstr("0.25"));
}

TEST_F(Editing, UnderAnotherNameASceneKeepsItsOwnCopyOfAnEditedGraph) {
    for (const char* text : {R"({"unlit": true})", R"({"double_sided": true})"}) {
        document->change_graph(find("wheel").material_graphs().front(), text);
        document->save(folder / "other.json");
        EXPECT_EQ(Scene::load(folder / "other.json").material_graphs().front().text(), text);
        EXPECT_THAT(test::read_text(folder / "paint.json"), HasSubstr("0.25"));
    }
}

TEST_F(Editing, AnEditedGraphIsOutdatedOnceAnotherProgramWritesItsFile) {
    const fs::path file = folder / "paint.json";
    document->change_graph(find("wheel").material_graphs().front(), "{}");
    EXPECT_FALSE(document->outdated_file());
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(2));
    EXPECT_EQ(document->outdated_file(), file);
    document->save(document->file());
    EXPECT_FALSE(document->outdated_file());
}

TEST_F(Editing, ValuesFollowAParameterThatIsRenamedButNotThoseOfAnotherGraph) {
    for (const char* name : {"a.json", "b.json"})
        folder.write(name, R"({"parameters": {"gloss": 0.5}, "outputs": {"roughness": "gloss"}})");
    const fs::path file = folder.write("two.json", R"({"entities": [
        {"name": "a", "shape": {}, "material": {"graph": "a.json", "parameters": {"gloss": 0.125}}},
        {"name": "b", "shape": {}, "material": {"graph": "b.json", "parameters": {"gloss": 0.75}}}]})");
    document.emplace(Scene::load(file), file);
    const std::string before = state();
    rename_parameter(*document, find("a").material_graphs().front(), "gloss", "shine");
    document->save(file);
    const Scene saved = Scene::load(file);
    const auto values_of = [&](const char* name) {
        return Json::parse(saved.find(name).to_json())["material"]["parameters"].dump();
    };
    EXPECT_THAT(values_of("a"), testing::AllOf(HasSubstr("shine"), HasSubstr("0.125")));
    EXPECT_THAT(values_of("b"), testing::AllOf(HasSubstr("gloss"), HasSubstr("0.75")));
    document->undo();
    document->save(file);
    EXPECT_EQ(state(), before);
}

TEST_F(Editing, ASaveKeepsTheFilesPermissionsAndALinkToIt) {
    const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder / "scene.json", own);
    fs::create_symlink("scene.json", folder / "link.json");
    document->change(find("seat"), "Rename", [](Entity& seat) { seat.set_name("bench"); });
    document->save(folder / "link.json");
    EXPECT_TRUE(fs::is_symlink(folder / "link.json"));
    EXPECT_THAT(test::read_text(folder / "scene.json"), HasSubstr("bench"));
    EXPECT_EQ(fs::status(folder / "scene.json").permissions(), own);
}

TEST_F(Editing, ASaveLeavesAloneAGraphWhoseEditsWereUndoneAndWhichChangedOnDisk) {
    MaterialGraph graph = find("wheel").material_graphs().front();
    document->change_graph(graph, "{}");
    document->undo();
    folder.write("paint.json", R"({"unlit": true})");
    document->save(document->file());
    EXPECT_EQ(test::read_text(folder / "paint.json"), R"({"unlit": true})");
}

}  // namespace
}  // namespace oriel::editor

#include "editor/workspace.h"

#include <gmock/gmock.h>

#include "cli/textured_model.h"
#include "editor/commands.h"
#include "editor/presets.h"
#include "editor/steps.h"
#include "editor/variable.h"
#include "support/surroundings.h"

namespace oriel::editor {
namespace {

using testing::HasSubstr;

TEST(Workspace, EveryPresetCanBeAddedAndUndone) {
    Workspace workspace({});
    workspace.insert("land", R"({"terrain": {}})", {});
    for (const Preset& preset : presets()) {
        workspace.insert(preset.name, preset.entity_json, {10, 0, 0});
        finish_loading(workspace);
        ASSERT_THAT(workspace.messages.all(), testing::IsEmpty()) << workspace.messages.all().back().text;
        EXPECT_THAT(workspace.document().selection.lead()->name(), testing::StartsWith(preset.name));
        EXPECT_GE(workspace.document().selection.lead()->world_position().x, 10);
        workspace.document().undo();
        EXPECT_EQ(workspace.document().scene().entity_count(), 4u);
    }
}

TEST(Workspace, TheFlatTerrainLiesAtHeightZero) {
    Workspace workspace({});
    const auto flat = std::ranges::find(presets(), std::string_view("flat terrain"), &Preset::name);
    workspace.insert(flat->name, flat->entity_json, {});
    finish_loading(workspace);
    EXPECT_EQ(Terrain::of(workspace.document().scene().find("flat terrain"))->ground_at(30, -70)->height, 0);
}

TEST(Workspace, NamesDoNotReachTheTerminalRaw) {
    Workspace workspace({});
    testing::internal::CaptureStderr();
    workspace.messages.attempt([&] { workspace.import("/a\x1b[2J\nb.txt", {}); });
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                testing::AllOf(HasSubstr("a\\x1b[2J"), testing::MatchesRegex("[ -~]*\n")));
}

TEST(Workspace, ACancelledLoadIsToldToStop) {
    Loading loading("endless",
                    [](const SceneOptions& options) -> Scene {
                        while (!options.should_stop()) std::this_thread::yield();
                        throw Error("stopped");
                    },
                    {});
    loading.cancel();
    EXPECT_THROW(loading.take(), Error);
}

TEST(Workspace, PlayingAndEditingTheCopyLeavesTheOriginal) {
    Workspace workspace({});
    workspace.document().change_surroundings(R"({"settings": {"bloom": {"enabled": true}}})");
    const std::string settings = workspace.document().scene().to_json();
    workspace.play();
    EXPECT_EQ(workspace.document().scene().to_json(), settings);
    select_all(workspace.document());
    delete_selection(workspace.document());
    workspace.document().change_surroundings("{}");
    workspace.document().set_seconds(9);
    workspace.stop();
    EXPECT_EQ(workspace.document().scene().entity_count(), 3u);
    EXPECT_EQ(workspace.document().scene().to_json(), settings);
    EXPECT_EQ(workspace.document().seconds(), 0);
    EXPECT_EQ(workspace.document().history().undo_label(), "Change settings");
}

TEST(Workspace, ADroppedFileIsImportedOrItsFaultIsNamed) {
    const test::ScratchFolder folder;
    Workspace workspace({});
    workspace.import(
        folder.write("Café chair.GLTF", R"({"asset": {"version": "2.0"}, "nodes": [{}], "scenes": [{"nodes": [0]}]})"),
        {0, 5, 0});
    finish_loading(workspace);
    EXPECT_EQ(workspace.document().scene().find("Café chair").world_position().y, 5);

    for (const char* name : {"broken.glb", "broken.hdr", "notes.txt"}) {
        workspace.later([&] { workspace.import(folder.write(name, "nonsense"), {}); });
        workspace.advance([] { return true; });
        finish_loading(workspace);
        EXPECT_THAT(workspace.messages.all().back().text, HasSubstr(name));
    }
    EXPECT_EQ(workspace.document().scene().entity_count(), 4u);
    workspace.import(folder.write("other.json", "{}"), {});
    EXPECT_TRUE(workspace.dialogs.is_open() && workspace.jobs().empty()) << "it asks about the changes first";
}

TEST(Workspace, AFailedSaveKeepsTheChangesAndDoesNotGoOn) {
    const test::ScratchFolder folder;
    Workspace workspace({});
    workspace.open(folder.write("inner/scene.json", "{}"));
    finish_loading(workspace);
    workspace.document().change_surroundings(R"({"environment": {"intensity": 2}})");
    fs::remove_all(folder / "inner");
    bool went_on = false;
    EXPECT_THROW(workspace.save([&] { went_on = true; }), Error);
    EXPECT_FALSE(went_on);
    EXPECT_TRUE(workspace.document().is_modified());
}

TEST(Workspace, ASceneThatDoesNotOpenIsNamedInADialog) {
    const test::ScratchFolder folder;
    Workspace workspace({});
    workspace.open(folder.write("broken.json", "{"));
    finish_loading(workspace);
    EXPECT_THAT(workspace.dialogs.question().value().text, HasSubstr("broken.json"));
}

TEST(Workspace, ASaveAsksBeforeItReplacesWhatAnotherProgramWrote) {
    const test::ScratchFolder folder;
    const fs::path file = folder.write("scene.json", "{}");
    Workspace workspace({});
    workspace.open(file);
    finish_loading(workspace);
    workspace.save();
    workspace.save();
    EXPECT_FALSE(workspace.dialogs.is_open());

    const std::string theirs = R"({"entities": [{}]})";
    folder.write("scene.json", theirs);
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(2));
    workspace.save();
    EXPECT_TRUE(workspace.dialogs.is_open());
    EXPECT_EQ(test::read_text(file), theirs);
}

TEST(Workspace, ASaveAsksBeforeItDropsTheCommentsOfASceneOrAGraph) {
    const test::ScratchFolder folder;
    const fs::path graph_file = folder.write("paint.json", R"({"parameters": {"gloss": 1} /* wet */})");
    const fs::path file = folder.write("scene.json", R"({"entities": [  // by the door
        {"name": "http://not/a/comment", "shape": {}, "material": {"graph": "paint.json"}}]})");
    Workspace workspace({});
    workspace.open(file);
    finish_loading(workspace);
    workspace.save();
    EXPECT_THAT(workspace.dialogs.question().value().text, HasSubstr("scene.json has comments"));
    EXPECT_THAT(test::read_text(file), HasSubstr("by the door"));
    answer(workspace, "Overwrite");
    workspace.save();
    EXPECT_FALSE(workspace.dialogs.is_open());

    rename_parameter(workspace.document(), workspace.document().scene().material_graphs().front(), "gloss", "shine");
    workspace.save();
    EXPECT_THAT(workspace.dialogs.question().value().text, HasSubstr("paint.json has comments"));
    EXPECT_THAT(test::read_text(graph_file), HasSubstr("wet"));
    answer(workspace, "Overwrite");
    EXPECT_THAT(test::read_text(graph_file), HasSubstr("shine"));
}

TEST(Recovery, WorkLiesInTheStateFolder) {
    const test::Variable home("HOME", "/home/someone");
    const test::Variable cache("XDG_CACHE_HOME", "/cache");
    for (const auto& [state, folder] : {std::pair("/state", "/state/oriel/recovery"),
                                        {"", "/home/someone/.local/state/oriel/recovery"},
                                        {"relative", "/home/someone/.local/state/oriel/recovery"}}) {
        const test::Variable variable("XDG_STATE_HOME", state);
        EXPECT_EQ(state_folder("recovery"), folder);
    }
}

class LeftBehind : public testing::Test {
protected:
    /// As an editor does that is ended from outside.
    void leave_work(const std::string& name) {
        Recovery recovery(root);
        for (const std::string& given : {std::string("draft"), name}) {
            document.change(entity, "Rename", [&](Entity& named) { named.set_name(given); });
            document.commit();
            recovery.flush(document);
        }
        EXPECT_FALSE(find_left_work(root, file)) << "while its editor runs";
    }

    const test::ScratchFolder folder;
    const fs::path root = folder / "recovery";
    const fs::path file = folder.write("scene.json", R"({"entities": [{}]})");
    Document document{Scene::load(file), file};
    Entity entity = document.scene().roots().front();
};

TEST_F(LeftBehind, WorkIsFoundForItsOwnFileOnceItsEditorIsGone) {
    leave_work("last");
    EXPECT_FALSE(find_left_work(root, folder.write("other.json")));
    EXPECT_TRUE(find_left_work(root, {}));
    const std::optional<LeftWork> work = find_left_work(root, file);
    ASSERT_TRUE(work);
    EXPECT_EQ(Scene::load(work->scene).roots().front().name(), "last");
    work->discard();
    EXPECT_TRUE(fs::is_empty(root));
}

TEST_F(LeftBehind, WorkThatWasRecoveredAndSavedIsNotOfferedAgain) {
    leave_work("last");
    {
        Recovery recovery(root);
        recovery.adopt(*find_left_work(root, file));
        document.save(file);
        recovery.flush(document);
    }
    EXPECT_FALSE(find_left_work(root, file));
}

TEST_F(LeftBehind, WorkIsOfferedThoughItsFileNoLongerOpens) {
    leave_work("last");
    Workspace workspace({.recovery_folder = root});
    workspace.open(folder.write("scene.json", "{"));
    finish_loading(workspace);
    EXPECT_THAT(workspace.messages.all().back().text, HasSubstr("scene.json"));
    EXPECT_THAT(workspace.dialogs.question().value().title, HasSubstr("Recover"));
}

TEST_F(LeftBehind, WorkOfFormat1IsOffered) {
    folder.write("recovery/0a1b2c3d/recovery.json", R"({"format": 1, "copy": "7", "original": ""})");
    folder.write("recovery/0a1b2c3d/7/scene.json", R"({"format": 1, "entities": [{"name": "kept"}]})");
    const std::optional<LeftWork> work = find_left_work(root, {});
    ASSERT_TRUE(work);
    EXPECT_EQ(Scene::load(work->scene).roots().front().name(), "kept");
}

TEST_F(LeftBehind, WorkInTheCacheFolderIsRecoveredWithItsRelativePathsUnderConfinement) {
    folder.write("level/red.png", test::red_png);
    folder.write("level/chair.gltf", test::textured_model("red.png"));
    folder.write("cache/recovery/0a1b2c3d/recovery.json", R"({"format": 1, "copy": "7", "original": ""})");
    folder.write("cache/recovery/0a1b2c3d/7/scene.json",
                 R"({"format": 1, "entities": [{"name": "kept", "model": "../../../../level/chair.gltf"}]})");
    Workspace workspace({.recovery_folder = root,
                         .former_recovery_folder = folder / "cache/recovery",
                         .loading = {.confine_to = folder / "level"}});
    workspace.offer_recovery({});
    answer(workspace, "Recover");
    EXPECT_TRUE(workspace.document().scene().find("kept").model());
    workspace.keep_for_recovery();
    EXPECT_FALSE(fs::is_empty(root));
    EXPECT_FALSE(fs::exists(folder / "cache/recovery/0a1b2c3d/recovery.json")) << "the new copy replaces it";
}

TEST_F(LeftBehind, WorkOfALaterFormatIsNeitherOfferedNorDeleted) {
    const fs::path note = folder.write("recovery/1/recovery.json", R"({"format": 2})");
    EXPECT_FALSE(find_left_work(root, {}));
    EXPECT_TRUE(fs::exists(note));
}

}  // namespace
}  // namespace oriel::editor

// `oriel edit`, in its real window. What it has done is read from the screen, its title and the files that it saves.
#include <sys/resource.h>

#include <cmath>

#include "cli/textured_model.h"
#include "support/kept_pictures.h"
#include "window/hands.h"

namespace oriel::test {
namespace {

namespace fs = std::filesystem;
using Rgb = std::array<int, 3>;

constexpr Rgb gap_color = {25, 26, 30};

// The camera looks down -Z from 0, 2, 10, and a half of its height is half the distance.
constexpr const char* things = R"("entities": [
    {"name": "eye", "position": [0, 2, 10], "camera": {"fov": 53.130102}},
    {"name": "sun", "position": [3, 6, 0], "look_at": [4, 0, -3], "light": {"type": "directional", "intensity": 3}},
    {"name": "land", "terrain": {"size": [40, 40], "flat_resolution": [81, 81], "paint_resolution": 128,
        "layers": [{"name": "base", "color": [0.2, 0.2, 0.2]}, {"name": "path", "color": [0.1, 0.1, 0.9], "coverage": 0}]}},
    {"name": "crate", "position": [-2, 1, 0], "shape": {"type": "box"}, "material": {"base_color": [0, 1, 0], "unlit": true}},
    {"name": "stones", "position": [2, 0, 0], "scatter": {"size": [2, 2], "density": 4, "genera": [{"shape": {"type": "box"}}]}},
    {"name": "sign", "position": [-2.5, 4, 0], "billboard": {"size": 1}},
    {"name": "words", "position": [0, 4, 0], "text": {"text": "HIH", "size": 1.5}},
    {"name": "panel", "position": [2.5, 4, 0], "ui": {"mode": "widget", "root": {"size": [200, 200], "background": [1, 1, 1, 1]}}},
    {"name": "lamp", "position": [-3, 6, 0], "light": {"range": 2}},
    {"name": "sparks", "position": [0, 6, 0], "particles": {"start": -5}},
    {"name": "pond", "position": [0, 0.2, -12], "water": {"size": [6, 4]}}])";

constexpr const char* every_effect = R"("settings": {
    "atmosphere": {"enabled": true}, "clouds": {"enabled": true}, "fog": {"density": 0.01}, "gtao": {"enabled": true},
    "ssr": {"enabled": true}, "bloom": {"enabled": true}, "exposure": {"auto": true}, "grade": {"vignette": 0.3},
    "antialiasing": {"mode": "taa"}},)";

class TheEditor : public OnScreen {
protected:
    TheEditor() : OnScreen("1000x600") {}

    void SetUp() override {
        OnScreen::SetUp();
        if (!IsSkipped()) hands.emplace();
    }

    /// What it keeps for recovery goes into the test's folder, but compiled shaders stay where they are.
    void start(const std::vector<std::string>& flags = {}) {
        const std::string program = validated_program("oriel");
        std::vector<std::string> words = {"env",
                                          "XDG_CACHE_HOME=" + (folder / "cache").string(),
                                          "XDG_STATE_HOME=" + (folder / "state").string(),
                                          "MESA_SHADER_CACHE_DIR=" + default_cache_folder().parent_path().string(),
                                          program,
                                          "edit",
                                          file,
                                          "--validate",
                                          "--device",
                                          "cpu"};
        words.insert(words.end(), flags.begin(), flags.end());
        editor.emplace(words, folder.path());
        ASSERT_TRUE(is_titled("Scène.json - Oriel")) << editor->output();
    }

    bool is_titled(std::string title) {
        title.replace(title.find("è"), 2, "\xe8");  // WM_NAME is Latin-1
        return eventually(*editor, [&] { return hands->title() == title; });
    }

    Rgb color_at(int x, int y) const {
        const std::uint8_t* pixel = &screen.display.at((std::size_t(y) * screen.size.width + x) * 4);
        return {pixel[0], pixel[1], pixel[2]};
    }

    std::size_t count_in_view(const std::function<bool(Rgb)>& fits) const {
        std::size_t count = 0;
        for (int y = top; y < bottom; ++y) {
            // The axis widget fills the top right corner.
            for (int x = left; x < (y < top + 120 ? right - 110 : right); ++x) count += fits(color_at(x, y));
        }
        return count;
    }

    /// Waits for the picture, and finds its edges by the gaps around it.
    bool shows_view_above(int limit) {
        const auto edge = [&](int x, int y, int step_x, int step_y) {
            while (x > 0 && y > 0 && x < 999 && y < 599 && color_at(x, y) != gap_color) x += step_x, y += step_y;
            return step_x ? x + (step_x < 0) : y + (step_y < 0);
        };
        return shows(*editor, [&] {
            left = edge(300, 200, -1, 0), right = edge(300, 200, 1, 0), top = edge(300, 200, 0, -1),
            bottom = edge(300, 200, 0, 1);
            return bottom < limit && right - left > 200 && left > 100 &&
                   count_in_view([](Rgb color) { return color[1] > std::max(color[0], color[2]) + 60; }) > 300;
        });
    }

    double pixels_per_metre(double z = 0) const { return (bottom - top) / (10 - z); }
    Vec3 place_of(const Vec3& point) const {
        return {(left + right) / 2.0 + point.x * pixels_per_metre(point.z),
                (top + bottom) / 2.0 - (point.y - 2) * pixels_per_metre(point.z)};
    }

    /// Its handles last until the next call.
    Scene save() {
        EXPECT_TRUE(is_titled("Scène.json* - Oriel")) << editor->output();
        hands->type_with_control(XK_s);
        EXPECT_TRUE(is_titled("Scène.json - Oriel")) << editor->output();
        return last_saved = Scene::load(file);
    }

    void expect_to_pick(const std::string& name, const Vec3& point) {
        hands->click(place_of(point));
        hands->type(XK_Delete);
        const Scene saved = save();
        EXPECT_EQ(saved.entity_count(), 10u);
        EXPECT_THROW(saved.find(name), Error) << name << " was not picked";
        hands->type_with_control(XK_z);
        EXPECT_EQ(save().entity_count(), 11u);
    }

    void expect_to_end_well() {
        eventually(*editor, [] { return false; });
        ASSERT_FALSE(editor->is_running());
        EXPECT_EQ(editor->wait(), 0) << editor->output();
        expect_validated_and_clean(editor->output());
        EXPECT_THAT(editor->output(), testing::Not(testing::ContainsRegex("oriel: |imgui-error")));
    }

    std::size_t files_named(const fs::path& root, std::string_view end) const {
        std::error_code changing;
        std::size_t count = 0;
        for (fs::recursive_directory_iterator entry(root, changing); entry != decltype(entry)();
             entry.increment(changing)) {
            count += entry->path().string().ends_with(end);
        }
        return count;
    }

    const fs::path file = folder.write("my work/Scène.json", std::string("{") + things + "}");
    Scene last_saved;
    std::optional<Hands> hands;
    std::optional<Process> editor;
    int left = 0, right = 0, top = 0, bottom = 0;
};

TEST_F(TheEditor, PicksEveryKindOfObjectWithEveryEffectOnAndAfterAResize) {
    folder.write(file, std::string("{") + every_effect + things + "}");
    start();
    ASSERT_TRUE(shows_view_above(600)) << editor->output();
    const auto pick_each_kind = [&] {
        expect_to_pick("crate", {-2, 1, 0});
        expect_to_pick("land", {0, 0, 4});
        expect_to_pick("stones", {2, 0.25, 1});
        expect_to_pick("sign", {-2.5, 4, 0});
        expect_to_pick("words", {0, 4, 0});
        expect_to_pick("panel", {2.5, 4, 0});
        expect_to_pick("lamp", {-3, 6, 0});
        expect_to_pick("sparks", {0, 6, 0});
        expect_to_pick("pond", {-2, 0.2, -11});
    };
    pick_each_kind();
    hands->resize({860, 500});
    ASSERT_TRUE(shows_view_above(500));
    pick_each_kind();

    hands->click(place_of({2.5, 4, 0}));
    const Vec3 edge = place_of({2, 3.8, 0});
    EXPECT_TRUE(shows(*editor, [&] {
        const Rgb color = color_at(int(edge.x) - 1, int(edge.y));
        return color[0] > 240 && color[1] < 180 && color[2] < 90;
    })) << "the outline lies along the widget";
    keep_picture(screen, "editor-effects");
    hands->type_with_control(XK_q);
    expect_to_end_well();
}

TEST_F(TheEditor, DragsPaintsUndoesPlaysSavesAndReopens) {
    start();
    ASSERT_TRUE(shows_view_above(600)) << editor->output();
    const auto shows_gizmo = [&] {
        return shows(*editor, [&] { return count_in_view([](Rgb color) { return color == Rgb{232, 76, 76}; }) > 60; });
    };
    const Vec3 crate = place_of({-2, 1, 0});
    hands->click(crate);
    ASSERT_TRUE(shows_gizmo());
    hands->drag({crate.x + 60, crate.y}, {crate.x + 60 + 1.5 * pixels_per_metre(), crate.y + 20});
    const Vec3 moved = save().find("crate").world_position();
    EXPECT_NEAR(moved.x, -0.5, 1.5 / pixels_per_metre());
    EXPECT_EQ(moved.y, 1);

    const auto painted = [&] {
        return count_in_view([](Rgb color) { return color[2] > std::max(color[0], color[1]) + 80; });
    };
    hands->hold(XK_Shift_L, true);
    hands->type(XK_g);  // the grid's Z axis is blue too
    hands->hold(XK_Shift_L, false);
    hands->type(XK_4);
    for (int i = 0; i < 7; ++i) hands->type(XK_bracketleft);
    hands->drag(place_of({-1, 0, 4}), place_of({1, 0, 4}));
    const Terrain land = *Terrain::of(save().find("land"));
    EXPECT_GT(land.paint_at("path", 0, 4), 0.5);
    EXPECT_EQ(land.paint_at("path", 0, 6), 0);
    ASSERT_TRUE(shows(*editor, [&] { return painted() > 1000; }));
    keep_picture(screen, "editor-paint");
    hands->type(XK_1);
    hands->click(place_of({-2, 0, 3}));
    EXPECT_GT(Terrain::of(save().find("land"))->ground_at(-2, 3)->height, 0.01);
    for (int i = 0; i < 2; ++i) hands->type_with_control(XK_z);
    ASSERT_TRUE(shows(*editor, [&] { return painted() == 0; }));
    const Terrain undone = *Terrain::of(save().find("land"));
    EXPECT_EQ(undone.paint_at("path", 0, 4) + undone.ground_at(-2, 3)->height, 0);

    hands->type(XK_w);
    hands->type(XK_F5);
    ASSERT_TRUE(is_titled("Scène.json (playing) - Oriel"));
    const auto shows_crate = [&](bool is_there) {
        const Vec3 place = place_of({-0.8, 0.7, 0.5});
        return shows(*editor, [&] {
            return (color_at(int(place.x), int(place.y))[1] > 2 * color_at(int(place.x), int(place.y))[0] + 40) ==
                   is_there;
        });
    };
    hands->click(place_of(moved));
    hands->type(XK_Delete);
    ASSERT_TRUE(shows_crate(false));
    hands->type(XK_F5);
    ASSERT_TRUE(is_titled("Scène.json - Oriel") && shows_crate(true));

    hands->drop(
        folder.write("vase.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{}], "scenes": [{"nodes": [0]}]})"),
        place_of({1, 0, 4}));
    ASSERT_TRUE(is_titled("Scène.json* - Oriel"));
    hands->type_with_control(XK_q);
    ASSERT_TRUE(shows(*editor, [&] { return color_at(left - 1, bottom - 9) != gap_color; }))
        << "a question dims the window";
    hands->type(XK_Return);
    expect_to_end_well();
    EXPECT_NEAR(Scene::load(file).find("vase").world_position().z, 4, 0.1);
    EXPECT_EQ(files_named(folder / "state", "recovery.json"), 0u);

    start();
    ASSERT_TRUE(shows_view_above(600) && shows_crate(true));
    hands->type_with_control(XK_q);
    expect_to_end_well();
}

TEST_F(TheEditor, BoxSelectsCopiesToTheSystemDragsAnAssetAndReopensWhereItStood) {
    folder.write(
        file, R"({"settings": {"lighting": {"mode": "direct"}, "gtao": {"enabled": false}, "ssr": {"enabled": false}},
        "entities": [{"name": "eye", "position": [0, 2, 10], "camera": {"fov": 53.130102}},
        {"name": "floor", "shape": {"type": "plane", "size": [40, 1, 40]}},
        {"name": "crate", "position": [-2, 1, 0], "shape": {}, "material": {"base_color": [0, 1, 0], "unlit": true}},
        {"name": "lamp", "position": [-3, 6, 0], "light": {"range": 2, "casts_shadows": false}}]})");
    folder.write("my work/red.png", red_png);
    folder.write("my work/flag.gltf", textured_model("red.png"));
    start();
    ASSERT_TRUE(shows_view_above(600)) << editor->output();
    hands->type(XK_q);
    hands->drag(place_of({-3.8, 6.6, 0}), place_of({-1.3, 0.2, 0}));
    hands->type_with_control(XK_c);
    std::string text;
    ASSERT_TRUE(eventually(*editor, [&] { return !(text = hands->clipboard()).empty(); }));
    std::vector<std::string> names;
    const Scene copied = Scene::parse(text);
    for (const Entity& entity : copied.roots()) names.push_back(entity.name());
    EXPECT_THAT(names, testing::ElementsAre("crate", "lamp"));
    hands->type_with_control(XK_v);
    EXPECT_EQ(save().find("lamp 2").light()->range, 2);

    // The first tile is the model, and its picture is red.
    hands->type(XK_a);
    ASSERT_TRUE(shows_view_above(400));
    const Vec3 tile{54, bottom + 85.0};
    EXPECT_TRUE(shows(*editor, [&] {
        const Rgb color = color_at(int(tile.x), int(tile.y));
        return color[0] > 150 && color[1] < 60;
    }));
    hands->point(tile);
    hands->hold_button(true);
    hands->point(place_of({1, 0, 4}));
    ASSERT_TRUE(shows(*editor, [&] { return color_at(left - 2, bottom - 30) != gap_color; }))
        << "a frame marks the view as the target";
    hands->hold_button(false);
    EXPECT_NEAR(save().find("flag").world_position().z, 4, 0.2);
    keep_picture(screen, "editor-assets");

    // The end of Y in the axis widget.
    hands->click({right - 51.0, top + 17.0});
    hands->type_with_control(XK_q);
    expect_to_end_well();
    EXPECT_EQ(files_named(folder / "state/oriel/viewpoints", ".json"), 1u);
    start();
    ASSERT_TRUE(shows(*editor, [&] {
        return color_at(right - 56, top + 49)[1] > color_at(right - 56, top + 49)[2] + 60;
    })) << "Y faces the eye";
    hands->type_with_control(XK_q);
    expect_to_end_well();
}

TEST_F(TheEditor, KilledInTheMiddleOfASaveLosesNothing) {
    const std::string before = read_text(file);
    start();
    ASSERT_TRUE(shows_view_above(600)) << editor->output();
    hands->click(place_of({-2, 1, 0}));
    hands->type(XK_Delete);
    ASSERT_TRUE(eventually(*editor, [&] { return files_named(folder / "state", "recovery.json") == 1; }));

    // The kernel kills it when it has written this much of a file.
    const rlimit half{before.size() / 2, before.size() / 2};
    const rlimit nothing{};
    const auto saves_in_part = [&] { return files_named(file.parent_path(), ".partial") == 1; };
    ASSERT_EQ(
        prlimit(editor->id(), RLIMIT_CORE, &nothing, nullptr) | prlimit(editor->id(), RLIMIT_FSIZE, &half, nullptr), 0);
    hands->type_with_control(XK_s);
    eventually(*editor, [] { return false; });
    ASSERT_EQ(editor->wait(), -1);
    ASSERT_TRUE(saves_in_part());
    EXPECT_EQ(read_text(file), before);

    start();
    ASSERT_TRUE(shows(*editor, [&] {
        return color_at(left - 1, bottom - 9) != gap_color &&
               count_in_view([](Rgb color) { return color == Rgb{38, 39, 43}; }) > 5000;
    }));
    keep_picture(screen, "editor-recovery");
    hands->type(XK_Return);
    const Scene recovered = save();
    EXPECT_EQ(recovered.entity_count(), 10u);
    EXPECT_THROW(recovered.find("crate"), Error);
    hands->type_with_control(XK_q);
    expect_to_end_well();
    EXPECT_EQ(files_named(folder / "state/oriel/recovery", ""), 0u);
}

TEST_F(TheEditor, OpensALevelWithPlaceholdersAndAllowsAFolderByQuestionOrByFlag) {
    folder.write("textures/red.png", red_png);
    folder.write("my work/flag.gltf", textured_model("../textures/red.png"));
    folder.write(file, R"({"entities": [{"name": "eye", "position": [0, 2, 10], "camera": {"fov": 53.130102}},
        {"name": "crate", "position": [-4, -1, 0], "shape": {}, "material": {"base_color": [0, 1, 0], "unlit": true}},
        {"name": "statue", "position": [-2, -1, 0], "model": "statue.glb"},
        {"name": "flag", "position": [1, -2, 0], "scale": [3, 3, 3], "model": "flag.gltf"}]})");
    const auto shows_flag = [&] {
        return shows_view_above(600) && shows(*editor, [&] {
                   const Vec3 place = place_of({1.3, -0.2, 0});
                   const Rgb color = color_at(int(place.x), int(place.y));
                   return color[0] > 200 && color[1] < 60 && color[2] < 60;
               });
    };
    start();
    constexpr Rgb first_answer_color = {66, 104, 158};
    ASSERT_TRUE(shows(*editor, [&] { return color_at(301, 363) == first_answer_color; })) << editor->output();
    keep_picture(screen, "editor-allow");
    hands->type(XK_Return);
    ASSERT_TRUE(shows_flag()) << editor->output();
    hands->click(place_of({-2, -1, 0}));
    ASSERT_TRUE(
        shows(*editor, [&] { return count_in_view([](Rgb color) { return color == Rgb{232, 76, 76}; }) > 60; }));
    keep_picture(screen, "editor-placeholder");
    hands->type_with_control(XK_q);
    EXPECT_EQ(editor->wait(), 0) << editor->output();
    expect_validated_and_clean(editor->output());

    start({"--allow", "textures", "--confine", "."});
    EXPECT_TRUE(shows_flag()) << editor->output();
}

TEST(TheEditorWithNoDisplay, SaysSoAndPointsToRender) {
    const ScratchFolder folder;
    Process editor(
        {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR", validated_program("oriel"), "edit"},
        folder.path());
    EXPECT_EQ(editor.wait(), 1);
    EXPECT_THAT(editor.output(), testing::ContainsRegex("oriel: the editor needs a display.*oriel render"));
}

}  // namespace
}  // namespace oriel::test

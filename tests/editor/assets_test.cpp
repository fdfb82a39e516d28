// The asset browser, and placing what it lists.
#include "cli/textured_model.h"
#include "editor/asset_browser.h"
#include "editor/in_view.h"

namespace oriel::editor {
namespace {

class Browsing : public InView {
protected:
    Browsing() {
        folder.write("red.png", test::red_png);
        folder.write("props/red.png", test::red_png);
        folder.write("props/Chair.GLTF", test::textured_model("red.png"));
        folder.write("rust.json", R"(/* old iron */ {"outputs": {"roughness": 1}})");
        folder.write("hut.json", R"({"entities": [{"name": "wall", "shape": {}}]})");
        for (const char* ignored : {"notes.txt", "scene.assets/baked.oriel", ".git/a.png", "broken.json"})
            folder.write(ignored, "{");
        folder.write("post.json", R"({"stage": "ldr", "outputs": {}})");
    }

    /// The view is above the browser.
    void open_with_browser(const std::string& entities) {
        open(entities, "0, 4, 10");
        show([this] {
            ImGui::BeginChild("view", {0, 400});
            viewport.draw({});
            ImGui::EndChild();
            browser.draw();
        });
    }
    void double_click(const char* name) {
        const ImVec2 place = ui.find(name);
        ASSERT_GE(place.x, 0) << name;
        for (int i = 0; i < 2; ++i) ui.click(place);
        finish_loading(workspace);
        for (int i = 0; i < 30; ++i) ui.frame();
    }
    void drop(const char* name, const dvec3& point) {
        ui.drag(ui.find(name), at(point));
        finish_loading(workspace);
        entity = document().selection.lead().value();
    }

    AssetBrowser browser{workspace,
                         [this](const fs::path& file) { place_asset(workspace, file, viewport.spot_for_new()); }};
};

TEST_F(Browsing, FilesAreListedByKindAndFoundInAnyFolder) {
    const auto listed = [&](const char* search) {
        std::vector<std::pair<std::string, AssetKind>> all;
        for (const Asset& asset : list_assets(folder.path(), search).assets)
            all.emplace_back(asset.file.filename(), asset.kind);
        return all;
    };
    using testing::Pair;
    fs::create_directory_symlink(folder.path(), folder / "props/loop");
    EXPECT_THAT(listed(""),
                testing::ElementsAre(Pair("props", AssetKind::folder), Pair("hut.json", AssetKind::scene),
                                     Pair("red.png", AssetKind::image), Pair("rust.json", AssetKind::graph)));
    EXPECT_THAT(listed("chair"), testing::ElementsAre(Pair("Chair.GLTF", AssetKind::model)));
    EXPECT_THAT(list_assets(folder / "gone", "").assets, testing::IsEmpty());
}

TEST_F(Browsing, AModelIsPlacedWhereItIsDroppedOrByADoubleClick) {
    open_with_browser(R"({"shape": {"type": "plane", "size": [20, 1, 20]}})");
    double_click("props");
    drop("Chair.GLTF", {2, 0, 1});
    EXPECT_TRUE(entity.model());
    EXPECT_LT(glm::distance(to_glm(entity.world_position()), dvec3(2, 0, 1)), 0.1);
    document().undo();
    EXPECT_FALSE(document().is_modified());
    double_click("Chair.GLTF");
    EXPECT_LT(glm::length(to_glm(find("Chair").world_position())), 1e-3);
}

TEST_F(Browsing, ImagesAndGraphsGoOntoShapesAndStandAloneElsewhere) {
    open_with_browser(R"({"name": "crate", "shape": {}, "material": {"metallic": 1}},
                         {"terrain": {"size": [20, 20], "flat_resolution": [3, 3]}})");
    drop("red.png", {0, 0.3, 0.5});
    EXPECT_EQ(json()["material"], Json({{"metallic", 1}, {"base_color_texture", (folder / "red.png").string()}}));
    drop("rust.json", {0, 0.3, 0.5});
    EXPECT_EQ(find("crate").material_graphs().at(0).file(), folder / "rust.json");
    drop("red.png", {3, 0, 0});
    EXPECT_TRUE(entity.decal());
    EXPECT_NEAR(entity.world_matrix()[9], 1, 1e-6) << "its +Z is the ground's normal";
    drop("rust.json", {-3, 0, 0});
    EXPECT_EQ(json()["shape"]["type"], "sphere");
    for (int i = 0; i < 4; ++i) document().undo();
    EXPECT_FALSE(document().is_modified());
}

}  // namespace
}  // namespace oriel::editor

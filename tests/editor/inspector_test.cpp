// What the inspector shows and offers, for one entity and for several.
#include "editor/animated_model.h"
#include "editor/field_rules.h"
#include "editor/panels.h"
#include "editor/shared_edits.h"
#include "support/surroundings.h"

namespace oriel::editor {
namespace {

class Inspecting : public Panels {
protected:
    /// The last one leads.
    void inspect_together(std::initializer_list<const char*> entities) {
        std::vector<Entity> all;
        for (const char* text : entities) {
            inspect(text);
            all.push_back(entity);
        }
        for (const Entity& each : all) document().selection.add(each);
        ui.settle();
    }
    Json keys_of(const char* name) { return Json::parse(find(name).to_json()); }
};

TEST_F(Inspecting, ALightShowsOnlyTheFieldsOfItsTypeWithItsUnit) {
    inspect(R"({"light": {"intensity": 7, "outer_cone": 20}})");
    EXPECT_TRUE(ui.shows("Range") && ui.shows("Radius") && ui.shows("7 cd"));
    EXPECT_FALSE(ui.shows("cone") || ui.shows("Angle") || ui.shows("Size"));
    pick("Type", "Spot");
    EXPECT_TRUE(ui.shows("Outer cone") && ui.shows("20°"));
    pick("Type", "Directional");
    EXPECT_TRUE(ui.shows("Angle") && ui.shows("7 lux"));
    EXPECT_FALSE(ui.shows("cone") || ui.shows("Range"));
}

TEST_F(Inspecting, AUnitThatDoesNotFitIsLeftOutWhole) {
    inspect(R"({"particles": {"depth_fade": 0.75}})");
    EXPECT_TRUE(ui.shows("0.75 their sizes"));
    ImGui::GetIO().DisplaySize.x = 170;
    ui.settle();
    EXPECT_TRUE(ui.shows("0.75"));
    EXPECT_FALSE(ui.shows("0.75 t"));
}

TEST_F(Inspecting, EveryGroupOfSettingsStandsUnderASubjectAndHidesWhatIsOff) {
    const Json groups = settings_by_subject()["properties"];
    for (const auto& [key, group] : schema_at("/properties/settings/properties").items())
        EXPECT_TRUE(groups.contains(key)) << key;
    SettingsPanel settings(workspace.dialogs);
    show([&] {
        settings.draw(document());
        settings.settle(document());
    });
    EXPECT_LT(ui.find("Sky and weather").y, ui.find("Clouds").y);
    EXPECT_LT(ui.find("Clouds").y, ui.find("Ambient occlusion").y);
    click("Clouds");
    EXPECT_FALSE(ui.shows("Coverage"));
    ui.click({178, ui.find("Enabled").y});
    EXPECT_TRUE(ui.shows("Coverage"));
}

TEST_F(Inspecting, ClipsVariantsAndMaterialsArePickedFromTheModel) {
    const test::ScratchFolder folder;
    inspect(Json{{"model", folder.write("model.gltf", test::animated_model).string()}, {"animation", Json::object()}}
                .dump());
    pick("Variant", "word");
    EXPECT_EQ(entity.variant(), "word");
    pick("Variant", "(none)");
    EXPECT_FALSE(entity.variant());
    click("Clips (0)");
    click("Add entry");
    EXPECT_EQ(entity.animation().at(0).clip, "word");
    click("Animation");
    click("Materials (0)");
    click("Add entry");
    EXPECT_EQ(json()["materials"][0]["name"], "word");
    EXPECT_FALSE(ui.shows("Not applied"));
}

TEST_F(Inspecting, AMasksPaintIsPickedFromTheLayersOfTheScenesTerrains) {
    inspect(
        R"({"terrain": {"flat_resolution": [3, 3], "layers": [{"name": "soil"}, {"name": "wet_##sand"}], "masks": [{"name": "woods"}]}})");
    inspect(R"({"scatter": {"genera": [{"shape": {}}], "modifiers": [{"mask": {"paint": "soil"}}]}})");
    click("1. Mask");
    for (const char* name : {"woods", "wet_##sand"}) {
        pick("Paint", name);
        EXPECT_EQ(json()["scatter"]["modifiers"][0]["mask"]["paint"], name);
    }
}

TEST_F(Inspecting, AnEditReachesAllSelectedEntitiesInOneStepAndLeavesTheRest) {
    inspect_together({R"({"name": "a", "position": [1, 2, 3], "light": {"intensity": 2, "range": 4}, "camera": {}})",
                      R"({"name": "b", "position": [4, 5, 6], "light": {"intensity": 3, "range": 9}, "fog": {}})"});
    EXPECT_TRUE(ui.shows("≠ Intensity") && ui.shows("≠ Position"));
    EXPECT_FALSE(ui.shows("Fog") || ui.shows("Camera") || ui.shows("≠ Type"));
    enter("Intensity", "8");
    EXPECT_FALSE(ui.shows("≠ Intensity"));
    EXPECT_EQ(keys_of("a")["light"], Json::parse(R"({"intensity": 8, "range": 4})"));
    EXPECT_EQ(keys_of("b")["light"], Json::parse(R"({"intensity": 8, "range": 9})"));
    EXPECT_TRUE(find("a").camera() && find("b").has_component("fog"));
    document().undo();
    EXPECT_EQ(find("a").light()->intensity + find("b").light()->intensity, 5);

    enter("Position", "7");
    EXPECT_EQ(keys_of("a")["position"], Json::parse("[1, 2, 7]"));
    EXPECT_EQ(keys_of("b")["position"], Json::parse("[4, 5, 7]"));
    ui.click(ui.find("Range"), 1);
    click("Give this value to all");
    EXPECT_EQ(find("a").light()->range, 9);
}

TEST_F(Inspecting, AValueThatOneOfTheEntitiesRefusesReachesNone) {
    inspect_together({R"({"name": "a", "light": {"type": "spot", "outer_cone": 20}})",
                      R"({"name": "b", "light": {"type": "spot", "outer_cone": 60}})"});
    const std::uint64_t state = document().history().state();
    enter("Inner cone", "30");
    EXPECT_TRUE(ui.shows("Not applied"));
    EXPECT_EQ(find("b").light()->inner_cone_radians, 0);
    EXPECT_EQ(document().history().state(), state);
    enter("Outer cone", "40");
    EXPECT_NEAR(keys_of("a")["light"]["inner_cone"].get<double>(), 30, 1e-4);
}

TEST(SharedEdits, ListsAreEditedByIndexAndKeysThatAreNotShownStay) {
    const auto repeated = [](const char* before, const char* after, const char* target) {
        Json json = Json::parse(target);
        repeat_changes(Json::parse(before), Json::parse(after), json);
        return json.dump();
    };
    const char* list = R"({"l": [{"a": 1}, {"a": 2}]})";
    const char* own = R"({"l": [{"a": 5, "b": 1}, {"a": 6}]})";
    EXPECT_EQ(repeated(list, R"({"l": [{"a": 3}, {"a": 2}]})", own), R"({"l":[{"a":3,"b":1},{"a":6}]})");
    EXPECT_EQ(repeated(list, R"({"l": [{"a": 2}, {"a": 1}]})", own), R"({"l":[{"a":6},{"a":5,"b":1}]})");
    EXPECT_EQ(repeated(list, R"({"l": [{"a": 2}]})", own), R"({"l":[{"a":6}]})");
    EXPECT_EQ(repeated("{}", R"({"l": [{}]})", own), R"({"l":[{"a":5,"b":1},{"a":6},{}]})");
    EXPECT_EQ(repeated(R"({"lobes": {"ior": 2}})", "{}", R"({"lobes": {"ior": 3, "clearcoat": 1}})"),
              R"({"lobes":{"clearcoat":1}})");
    EXPECT_EQ(repeated("{}", R"({"shape": {}})", R"({"name": "a", "model": "a.glb"})"), R"({"name":"a","shape":{}})");
}

}  // namespace
}  // namespace oriel::editor

// What depth, normals and ids show of water, faint layers, ties and terrain cuts. All run under the paranoid graph.
#include <gmock/gmock.h>

#include "proxy/components/water.h"
#include "support/pixels.h"
#include "support/sheets.h"

namespace oriel::test {
namespace {

constexpr OutputSet labels{Output::depth, Output::normal, Output::ids};

class Labels : public testing::Test {
protected:
    InstanceId place(MaterialId material, double z, Traits traits, uint cut = 0) {
        InstanceProxy instance = stage.proxy(sheet, material, upright({0, 0, z}));
        instance.state.traits = traits;
        stage.apply(command::AddInstances{{}, {instance}, cut});
        return instance.id;
    }
    uint id_seen(uint cut = 0) {
        ViewProxy view = head_on(3);
        view.cut = cut;
        return stage.draw(view).ids[4];
    }

    Stage stage{{.paranoid = true}};
    MeshId sheet = stage.add(make_plane());
    MaterialId solid = stage.add(unlit());
};

TEST_F(Labels, ShowAFaintLayerOnlyIfItIsClassed) {
    const MaterialId faint = stage.add(MaterialData{.base_color = {1, 1, 1, 0.1f}, .blending = Blending::alpha});
    place(solid, 0, {});
    place(faint, 1, {.is_classed = true});
    place(faint, 2, {});
    place(stage.add(MaterialData{.base_color = vec4(0), .blending = Blending::alpha}), 3, {.is_classed = true});
    EXPECT_EQ(id_seen(), 2);
    EXPECT_NEAR(stage.draw(head_on(3), {Output::depth}).depth[4], 9, 1e-5);
    stage.settings.labels.faint_surfaces = false;
    EXPECT_EQ(id_seen(), 1);
}

TEST_F(Labels, OfCoincidentSurfacesGoByRank) {
    const InstanceId first = place(solid, 0, {});
    place(solid, 0, {});
    EXPECT_EQ(id_seen(), 2);
    stage.apply(command::SetInstanceStates{{{first, {.traits = {.rank_offset = 2}}}}});
    EXPECT_EQ(id_seen(), 1);
}

TEST_F(Labels, AViewSeesOnlyItsOwnCut) {
    place(solid, 0, {});
    place(solid, 1, {}, 2);
    place(solid, 2, {}, 3);
    EXPECT_THAT((std::array{id_seen(0), id_seen(2), id_seen(3), id_seen(4)}), testing::ElementsAre(1, 2, 3, 1));
}

TEST_F(Labels, ShowTheSurfaceAndTheSidesOfWaterFromAboveAndBelow) {
    const WaterComponent tank{.size = dvec2(4), .depth = 2, .wind_speed = 0};
    stage.apply(command::SetComponent{
        .proxy = ComponentProxy::of<WaterComponent>(std::make_shared<WaterComponent>(tank)), .object_id = 7});
    stage.place(sheet, solid, placed({0, -1.5, 0}, dvec3(3)));
    const std::tuple<dvec3, dvec3, dvec3> cases[] = {{{0, 3, 1}, {0, 0, 0}, {0, 1, 0}},
                                                     {{0, -1, 0.5}, {0, 0, 0}, {0, -1, 0}},
                                                     {{1, -1, 6}, {0.5, -1, 2}, {0, 0, 1}}};
    for (const auto& [eye, point, normal] : cases) {
        const ViewProxy view = looking(eye, point, {3, 3});
        const ViewPictures pictures = stage.draw(view, labels);
        EXPECT_EQ(pictures.ids[4], 7);
        EXPECT_NEAR(pictures.depth[4], glm::distance(eye, point), 1e-4);
        EXPECT_LT(glm::distance(dvec3(pictures.normal[12], pictures.normal[13], pictures.normal[14]), normal), 1e-4);
        EXPECT_EQ(stage.draw(view, {Output::depth}).depth, pictures.depth);
    }
    EXPECT_EQ(stage.draw(looking({0, -1, 0.1}, {0, -1.5, 0}, {3, 3})).ids[4], 1);
    stage.settings.labels.water = false;
    EXPECT_EQ(stage.draw(looking({0, 3, 1}, {0, 0, 0}, {3, 3})).ids[4], 1);
}

TEST_F(Labels, ADebugViewHasTheBackgroundsAlpha) {
    place(solid, 0, {});
    stage.settings.debug.view = DebugView::base_color;
    stage.settings.environment.background = false;
    const ViewPictures pictures = stage.draw(head_on(3, 3), {Output::linear});
    EXPECT_EQ(rgba_at(pictures, 0), dvec4(0));
    EXPECT_EQ(rgba_at(pictures, 4), dvec4(1));
}

}  // namespace
}  // namespace oriel::test

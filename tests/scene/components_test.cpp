// What the table of component types gives every component.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <vector>

#include "scene/components/fog.h"
#include "scene/components/light.h"
#include "scene/components/overlay/signs.h"
#include "scene/components/water.h"
#include "scene/io/edit.h"
#include "scene/io/load.h"
#include "scene/sync/scene_sync.h"
#include "scene/world/entity_snapshot.h"
#include "support/commands.h"
#include "support/refusal.h"

namespace oriel::scene {
namespace {

class Components : public testing::Test {
protected:
    uint add(std::string_view json) {
        const uint entity = world->create();
        update_entity(*world, entity, json, {}, {});
        world->settle();
        return entity;
    }

    std::vector<Command> send() {
        sync.send(std::vector{world}, SceneSync::Motion::nothing);
        return sync.take_commands();
    }

    void set(uint entity, const ComponentType& type, std::string_view path, std::string_view text) {
        edit_component(*world, entity, type, [&](ComponentEntries& entries) {
            set_field(table_of<ComponentEntries>(), &entries, path, text);
        });
    }

    std::shared_ptr<World> world = std::make_shared<World>();
    SceneSync sync;
};

TEST_F(Components, EveryPresetSurvivesWritingAndSnapshotsAndGoesWithItsEntity) {
    for (const ComponentType* type : component_types()) {
        SCOPED_TRACE(type->key);
        EXPECT_FALSE(type->editor.presets.empty());
        for (const ComponentPreset& preset : type->editor.presets) {
            const uint entity = add(preset.entity_json);
            const std::string text = write_entity(*world, entity);
            const uint reloaded = add(text);
            const uint restored = world->create();
            apply_snapshot(*world, restored, take_snapshot(*world, entity));
            world->settle();
            EXPECT_EQ(write_entity(*world, reloaded), text);
            EXPECT_EQ(write_entity(*world, restored), text);
            EXPECT_THAT(world->holders(*type), testing::ElementsAre(entity, reloaded, restored));

            apply_snapshot(*world, restored, {});
            world->destroy(reloaded);
            EXPECT_THAT(world->holders(*type), testing::ElementsAre(entity));
            world->destroy(entity);
            world->destroy(restored);
        }
    }
}

TEST_F(Components, EveryExtractedTypeIsSentOnceAndTakenBackWhenHidden) {
    send();
    for (const ComponentType* type : component_types()) {
        if (!type->is_extracted()) continue;
        SCOPED_TRACE(type->key);
        const uint entity = add(type->editor.presets.front().entity_json);
        EXPECT_THAT(send(), testing::Not(testing::IsEmpty()));
        world->set_name(entity, "renamed");
        EXPECT_THAT(send(), testing::IsEmpty());
        world->set_visible(entity, false);
        EXPECT_THAT(send(), testing::SizeIs(1));
    }
}

TEST_F(Components, DefaultsAreNotWritten) {
    for (const ComponentType* type : component_types()) {
        const uint entity = add(fmt::format(R"({{"{}": {{}}}})", type->key));
        EXPECT_EQ(write_entity(*world, entity), fmt::format("{{\n  \"{}\": {{}}\n}}\n", type->key));
    }
}

TEST_F(Components, AnEditSendsThatComponentAlone) {
    const uint entity = add(R"({"fog": {}, "text": {"text": "a"}, "billboard": {}})");
    const std::vector<command::SetComponent> first = test::only<command::SetComponent>(send());
    ASSERT_THAT(first, testing::SizeIs(3));
    EXPECT_EQ(first[1].proxy.get<WorldCanvas>(), &(*world)[entity].get<component::Billboard>()->canvas);
    EXPECT_EQ(first[1].proxy.get<FogVolume>(), nullptr);
    EXPECT_LT(first[1].slot, first[2].slot);

    set(entity, component::Fog::component_type, "fog.density", "3");
    const std::vector<command::SetComponent> edited = test::only<command::SetComponent>(send());
    ASSERT_THAT(edited, testing::SizeIs(1));
    EXPECT_EQ(edited[0].proxy.get<FogVolume>()->density, 3);

    world->set_component(entity, component::Fog::component_type, nullptr);
    EXPECT_EQ(test::only<command::RemoveComponent>(send()).at(0).slot, edited[0].slot);
}

TEST_F(Components, ALightIsEditedInDegreesAndARefusedEditChangesNothing) {
    const uint entity = add(R"({"light": {"type": "spot"}})");
    set(entity, component::Light::component_type, "light.outer_cone", "30");
    EXPECT_FLOAT_EQ((*world)[entity].get<component::Light>()->outer_cone_radians, 0.5235988f);
    EXPECT_THAT(test::refusal_of([&] { set(entity, component::Light::component_type, "light.inner_cone", "40"); }),
                testing::HasSubstr("/light/inner_cone is 40, but must not exceed outer_cone, 30"));
    EXPECT_EQ((*world)[entity].get<component::Light>()->inner_cone_radians, 0);
}

TEST_F(Components, WaterKeepsItsObjectIdThroughEditsAndGivesItBack) {
    const uint entity = add(R"({"water": {}, "fog": {}})");
    const uint id = (*world)[entity].extras->component_id;
    EXPECT_EQ(world->owner_of(id), entity);
    set(entity, component::Water::component_type, "water.foam", "0");
    const std::vector<command::SetComponent> sent = test::only<command::SetComponent>(send());
    EXPECT_EQ(sent.at(0).object_id, 0u);
    EXPECT_EQ(sent.at(1).object_id, id);
    EXPECT_FALSE(world->bounds().empty());

    world->set_component(entity, component::Water::component_type, nullptr);
    EXPECT_EQ(world->owner_of(id), no_entity);
    world->settle();
    EXPECT_TRUE(world->bounds().empty());
}

}  // namespace
}  // namespace oriel::scene

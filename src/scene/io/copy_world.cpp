#include "scene/io/copy_world.h"

#include "proxy/settings/settings.h"
#include "scene/world/entity_snapshot.h"

namespace oriel::scene {

std::vector<uint> copy_world(const World& original, World& copy) {
    copy.set_z_up(original.is_z_up());
    copy.source = original.source;
    *copy.settings = *original.settings;
    copy.warnings = original.warnings;
    copy.schema = original.schema;
    copy.schema_file = original.schema_file;
    copy.is_streaming = original.is_streaming;
    copy.confine_to = original.confine_to;
    copy.allow = original.allow;
    copy.has_placeholders = original.has_placeholders;
    copy.environment_file = original.environment_file;
    copy.environment_gradient = original.environment_gradient;
    copy.set_environment(original.environment());
    if (original.has_time()) copy.set_time(original.time());

    // In this order, a scene that was just loaded keeps its ids.
    std::vector<uint> twins(original.end());
    for (const uint entity : original.in_scene_order()) {
        const uint twin = twins[entity] = copy.create();
        if (const uint parent = original[entity].parent(); parent != no_entity) copy.set_parent(twin, twins[parent]);
        apply_snapshot(copy, twin, take_snapshot(original, entity));
    }
    return twins;
}

}  // namespace oriel::scene

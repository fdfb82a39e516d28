// Keys over time. While a track drives a value, an edit of that value sets a key, since the track would undo it.
#pragma once

#include <oriel/entity.h>

#include "editor/json.h"
#include "editor/space.h"

namespace oriel::editor {

/// Sets "position", "rotation" and "scale" in an entity's JSON.
void write_transform(const Transform& transform, Json& entity);

/// An entity's JSON, with the values that its tracks drive as they are now, in place of its own.
Json live_json(const Entity& entity);

/// The track property that drives the field at a JSON pointer of an entity, such as "light.range"; empty if none can.
std::string property_at(const std::string& pointer);
/// True if an entity's JSON has a track for one of the entity's own properties.
bool has_track(const Json& entity, const std::string& property);

/// The present value of a property of the entity, or of a node of its model, as a key holds it. Null if it has none.
Json live_value(const Entity& entity, const std::string& property, const std::string& node = {});

/// Adds or replaces a key for one of the entity's own properties, and adds the track if there is none.
void set_keyframe(Json& entity, const std::string& property, double seconds, const Json& value);

/// Moves an entity, and the keys of its transform, from its parent's space into another.
void change_space(Entity& entity, const Transform& local, const dmat4& new_from_old);

/// Gives `after`, which is an edit of an entity's `live_json`, the entity's own values where tracks still drive them.
void keep_own_values(const Entity& entity, Json& after);

/// Sets a key in `after` for each tracked value in which it differs from `before`.
void key_changes(const Json& before, Json& after, double seconds);

/// Fills in the tracks and keys that a form has just added, and the values that no longer fit their property.
void complete_tracks(const Entity& entity, Json& json, double seconds);

}  // namespace oriel::editor

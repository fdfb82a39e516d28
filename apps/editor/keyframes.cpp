#include "editor/keyframes.h"

#include "editor/schema.h"

namespace oriel::editor {
namespace {

/// Keys that are nearer in time than this are the same key.
constexpr double same_time_seconds = 1e-3;

const Json& track_properties() {
    return schema_at("/properties/entities/items/properties/tracks/items/properties/property/enum");
}

std::string property_of(const Json& track) {
    return track.value("property", "position");
}

Json::json_pointer pointer_to(std::string property) {
    std::ranges::replace(property, '.', '/');
    return Json::json_pointer("/" + property);
}

/// The value of a property in an entity's JSON, or else its default.
Json written_value(const Json& entity, const std::string& property) {
    if (entity.contains(pointer_to(property))) return entity[pointer_to(property)];
    if (property.starts_with("light.")) return field_of(entity, "light", property.substr(property.find('.') + 1));
    return property == "rotation" ? json_of(dquat::wxyz(1, 0, 0, 0))
                                  : entity_schema()["properties"][property]["default"];
}

Json rgb_of(const Color& color) {
    return {color.r, color.g, color.b};
}

Json light_value(const Light& light, const std::string& property) {
    if (property == "light.color") return rgb_of(light.color);
    if (property == "light.intensity") return light.intensity;
    if (property == "light.range") return light.range;
    return std::min(glm::degrees(property == "light.inner_cone" ? light.inner_cone_radians : light.outer_cone_radians),
                    90.f);
}

void complete_keys(Json& keys, const Json& live, bool is_rotation) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i > 0 && keys[i].empty())
            keys[i] = {{"time", keys[i - 1].value("time", 0.0) + 1}, {"value", keys[i - 1]["value"]}};
        Json& value = keys[i]["value"];
        if (value.size() != live.size()) value = live;
        if (!is_rotation) continue;
        const dvec4 turn(vector_of(value), value[3].get<double>());
        const double length = glm::length(turn);
        if (std::abs(length - 1) > 1e-6)
            value = length > 0 ? Json{turn.x / length, turn.y / length, turn.z / length, turn.w / length} : live;
    }
}

}  // namespace

void write_transform(const Transform& transform, Json& entity) {
    entity["position"] = json_of(to_glm(transform.position));
    entity["rotation"] = json_of(to_glm(transform.rotation));
    entity["scale"] = json_of(to_glm(transform.scale));
}

Json live_json(const Entity& entity) {
    Json json = Json::parse(entity.to_json());
    if (!json.contains("tracks") || entity.load_error()) return json;
    write_transform(entity.transform(), json);
    // As in any other entity's keys, so that those of several can be compared.
    Json defaults;
    write_transform({}, defaults);
    for (const auto& [key, value] : defaults.items()) {
        if (json[key] == value) json.erase(key);
    }
    for (const std::string property : track_properties()) {
        if (has_track(json, property) && !defaults.contains(property))
            json[pointer_to(property)] = live_value(entity, property);
    }
    return json;
}

std::string property_at(const std::string& pointer) {
    for (const std::string property : track_properties()) {
        if (pointer_to(property).to_string() == pointer) return property;
    }
    return {};
}

bool has_track(const Json& entity, const std::string& property) {
    return std::ranges::any_of(value_at(entity, "/tracks"), [&](const Json& track) {
        return property_of(track) == property && !track.contains("node");
    });
}

Json live_value(const Entity& entity, const std::string& property, const std::string& node) {
    const std::optional<Model> model = entity.model();
    if (!node.empty() && (!model || std::ranges::count(model->node_names(), node) == 0)) return {};
    if (property == "weights") return node.empty() ? Json() : Json(entity.morph_weights(node));
    Json values;
    write_transform(node.empty() ? entity.transform() : entity.node_transform(node), values);
    if (values.contains(property) || !node.empty()) return values[property];
    if (property == "tint") return rgb_of(entity.parameters().tint);
    if (property == "emission") return rgb_of(entity.parameters().emission);
    if (property == "data") return entity.data();
    return entity.light() ? light_value(*entity.light(), property) : Json();
}

void set_keyframe(Json& entity, const std::string& property, double seconds, const Json& value) {
    if (!has_track(entity, property)) entity["tracks"].push_back({{"property", property}, {"keys", Json::array()}});
    for (Json& track : entity["tracks"]) {
        if (property_of(track) != property || track.contains("node")) continue;
        Json& keys = track["keys"];
        // A track that loops repeats the span of its keys.
        if (keys.size() > 1 && track.value("loop", false)) {
            const double first = keys.front().value("time", 0.0);
            const double length = keys.back().value("time", 0.0) - first;
            if (length > 0) seconds -= std::floor((seconds - first) / length) * length;
        }
        const auto next = std::ranges::find_if(
            keys, [&](const Json& key) { return key.value("time", 0.0) > seconds - same_time_seconds; });
        if (next != keys.end() && next->value("time", 0.0) < seconds + same_time_seconds) {
            (*next)["value"] = value;
        } else if (next == keys.end()) {
            keys.push_back({{"time", seconds}, {"value", value}});
        } else {
            keys.insert(next, Json{{"time", seconds}, {"value", value}});
        }
    }
}

void change_space(Entity& entity, const Transform& local, const dmat4& new_from_old) {
    entity.attach_to({});
    Json tracks = Json::parse(entity.get("tracks"));
    const Transform frame = transform_of(new_from_old);
    for (Json& track : tracks) {
        const std::string property = track.contains("node") ? "" : property_of(track);
        for (Json& key : track["keys"]) {
            Json& value = key["value"];
            if (property == "position") value = json_of(dvec3(new_from_old * dvec4(vector_of(value), 1)));
            if (property == "scale") value = json_of(vector_of(value) * to_glm(frame.scale));
            if (property == "rotation")
                value = json_of(to_glm(frame.rotation) * to_glm(Quaternion{value[0], value[1], value[2], value[3]}));
        }
    }
    if (!tracks.empty()) entity.set("tracks", tracks.dump());
    entity.set_transform(local);
}

void keep_own_values(const Entity& entity, Json& after) {
    const Json own = Json::parse(entity.to_json());
    for (const std::string property : track_properties()) {
        const Json::json_pointer pointer = pointer_to(property);
        if (!has_track(own, property) || !has_track(after, property) || !after.contains(pointer)) continue;
        if (own.contains(pointer)) {
            after[pointer] = own[pointer];
        } else {
            after[pointer.parent_pointer()].erase(pointer.back());
        }
    }
}

void key_changes(const Json& before, Json& after, double seconds) {
    if (!after.contains("tracks")) return;
    for (const std::string property : track_properties()) {
        if (property == "weights" || !has_track(after, property)) continue;
        const Json value = written_value(after, property);
        if (value != written_value(before, property)) set_keyframe(after, property, seconds, value);
    }
}

void complete_tracks(const Entity& entity, Json& json, double seconds) {
    if (!json.contains("tracks")) return;
    for (Json& track : json["tracks"]) {
        if (track.empty()) {
            // So that it does not count as a track of the default property.
            track["property"] = "weights";
            const auto is_free = [&](const std::string& property) {
                return !has_track(json, property) && !live_value(entity, property).is_null();
            };
            const auto free = std::find_if(track_properties().begin(), track_properties().end(), is_free);
            if (free != track_properties().end()) track["property"] = *free;
            track["keys"] = Json::array({{{"time", seconds}}});
        }
        const Json live = live_value(entity, property_of(track), track.value("node", ""));
        if (!live.empty() && track.contains("keys"))
            complete_keys(track["keys"], live, property_of(track) == "rotation");
    }
}

}  // namespace oriel::editor

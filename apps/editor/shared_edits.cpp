#include "editor/shared_edits.h"

#include "editor/rivals.h"

namespace oriel::editor {
namespace {

bool holds_entries(const Json& value) {
    return !value.empty() && is_list_of_objects(value);
}

const Json& member_or_null(const Json& object, const std::string& key) {
    static const Json absent;
    return object.contains(key) ? object[key] : absent;
}

/// Whether one form can stand for both values.
bool is_alike(const std::string& key, const Json& one, const Json& other) {
    if (key == "scene" || key == "changes") return one == other;
    if (key == "material") return other.is_object() && member_or_null(one, "graph") == member_or_null(other, "graph");
    if (one.is_object() || key == "model") return one.type() == other.type();
    if (!holds_entries(one)) return true;
    if (one.size() != other.size() || !holds_entries(other)) return false;
    // An entry of this list is nothing but its one modifier.
    const auto kind = [](const Json& entry) {
        const auto found = std::ranges::find_if(entry, &Json::is_object);
        return found == entry.end() ? std::string() : found.key();
    };
    return key != "modifiers" || std::ranges::equal(one, other, {}, kind, kind);
}

void keep_common(Json& shown, const Json& other) {
    std::vector<std::string> lacking;
    for (const auto& [key, value] : shown.items()) {
        if (key == "metadata") continue;
        const Json& own = member_or_null(other, key);
        if (!is_alike(key, value, own)) {
            lacking.push_back(key);
        } else if (value.is_object()) {
            keep_common(value, own);
        } else if (holds_entries(value)) {
            for (std::size_t i = 0; i < value.size(); ++i) keep_common(value[i], own[i]);
        }
    }
    for (const std::string& key : lacking) shown.erase(key);
}

void find_mixed(const Json& one, const Json& other, const Json::json_pointer& place, std::set<std::string>& mixed) {
    if (one == other) return;
    if (holds_entries(one) && holds_entries(other) && one.size() == other.size()) {
        for (std::size_t i = 0; i < one.size(); ++i) find_mixed(one[i], other[i], place / i, mixed);
        return;
    }
    mixed.insert(place.to_string());
    for (const Json* side : {&one, &other}) {
        if (!side->is_object()) continue;
        for (const auto& [key, value] : side->items()) {
            find_mixed(member_or_null(one, key), member_or_null(other, key), place / key, mixed);
        }
    }
}

/// One edit of a list changes its entries where they are, or else adds, removes or moves whole entries.
void repeat_in_list(const Json& before, const Json& after, Json& target) {
    // The form shows a list as empty if the entities' lists differ in length.
    if (target.size() != before.size()) {
        for (const Json& entry : after) target.push_back(entry);
        return;
    }
    if (before.size() == after.size() && !std::ranges::is_permutation(before, after)) {
        for (std::size_t i = 0; i < after.size(); ++i) repeat_changes(before[i], after[i], target[i]);
        return;
    }
    Json rearranged = Json::array();
    std::vector<bool> is_taken(before.size());
    for (const Json& entry : after) {
        std::size_t origin = 0;
        while (origin < before.size() && (is_taken[origin] || before[origin] != entry)) ++origin;
        if (origin < before.size()) is_taken[origin] = true;
        rearranged.push_back(origin < before.size() ? target[origin] : entry);
    }
    target = std::move(rearranged);
}

}  // namespace

Json common_keys(std::span<const Json> entities) {
    Json shown = entities.front();
    shown.erase("name");
    for (const Json& other : entities.subspan(1)) keep_common(shown, other);
    return shown;
}

std::set<std::string> mixed_values(std::span<const Json> entities) {
    std::set<std::string> mixed;
    for (const Json& other : entities.subspan(1)) find_mixed(entities.front(), other, Json::json_pointer(), mixed);
    return mixed;
}

void repeat_changes(const Json& before, const Json& after, Json& target, const std::string& object_key) {
    if (!target.is_object()) target = Json::object();
    for (const auto& [key, value] : before.items()) {
        if (after.contains(key)) continue;
        // A section goes when its last shown key is reset, but the target may hold more in it.
        const bool was_emptied =
            (key == "lobes" || key == "parameters" || key == "textures" || key == "wind") && target.contains(key);
        if (value.is_object() && was_emptied) {
            repeat_changes(value, Json::object(), target[key], key);
        } else {
            target.erase(key);
        }
    }
    for (const auto& [key, value] : after.items()) {
        const Json& former = member_or_null(before, key);
        if (former == value) continue;
        std::vector<std::string> rivals;
        for (const auto& [other, other_value] : target.items()) {
            if (other != key && displaces(object_key, key, other)) rivals.push_back(other);
        }
        for (const std::string& rival : rivals) target.erase(rival);
        // Free JSON is one value, whatever it holds.
        const bool is_free = key == "metadata" || key == "set";
        if (value.is_object() && !is_free) {
            repeat_changes(former, value, target[key], key);
        } else if (holds_entries(value) && !is_free) {
            repeat_in_list(former, value, target[key]);
        } else {
            target[key] = value;
        }
    }
}

}  // namespace oriel::editor

#include "editor/form.h"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "editor/asset_browser.h"
#include "editor/choices.h"
#include "editor/field_rules.h"
#include "editor/presets.h"
#include "editor/rivals.h"
#include "editor/splines.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

bool is_object(const Json& schema) {
    return resolved(schema).contains("properties");
}
bool is_list(const Json& schema) {
    return schema.contains("items") && is_object(schema["items"]);
}
bool is_dictionary(const Json& schema) {
    return !is_object(schema) && schema.contains("additionalProperties");
}
bool is_section(const Json& schema) {
    return is_object(schema) || is_list(schema) || is_dictionary(schema);
}
bool is_optional_object(const Json& schema) {
    return is_object(schema) && !schema.contains("default");
}

std::string help_of(const Json& schema) {
    return schema.value("description", "");
}

std::string title_for(const std::string& key, const Json& schema) {
    return schema.value("title", title_of(key));
}

/// The last key of a place. The elements of a UI document have the same fields at every depth.
std::string_view object_key_of(std::string_view keys) {
    return keys.starts_with("/ui/root") ? "root" : keys.substr(keys.rfind('/') + 1);
}

/// A field's schema, with the one unit that it has beside the object's other fields.
Json with_own_unit(Json schema, const Json& object) {
    if (schema.value("x-unit", "").starts_with("lux if"))
        schema["x-unit"] = object.value("type", "") == "directional" ? "lux" : "candela";
    return schema;
}

/// A small button at the right of the last item's line, `place` buttons from the edge.
bool side_button(const char* id, int place, ImGuiDir arrow, const char* help) {
    const float side = ImGui::GetFrameHeight();
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - side * float(place + 1));
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    ImGui::PushStyleColor(ImGuiCol_Text, colors::dim_text);
    const bool pressed = arrow == ImGuiDir_None ? ImGui::Button(id, {side, side}) : ImGui::ArrowButton(id, arrow);
    ImGui::PopStyleColor(2);
    explain(help);
    return pressed;
}

bool remove_button() {
    return side_button("×", 0, ImGuiDir_None, "Remove");
}

bool begin_node(const std::string& title, bool is_framed, bool starts_open) {
    ImGuiTreeNodeFlags flags =
        ImGuiTreeNodeFlags_AllowOverlap | ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_FramePadding;
    if (is_framed) flags |= ImGuiTreeNodeFlags_Framed;
    if (starts_open) flags |= ImGuiTreeNodeFlags_DefaultOpen;
    return ImGui::TreeNodeEx("node", flags, "%s", title.c_str());
}

/// A menu of the optional objects that an object lacks. Returns the key that is chosen.
std::optional<std::string> choose_object(const Json& properties,
                                         const std::function<bool(const std::string&)>& is_offered, const char* label) {
    std::vector<std::string> keys;
    for (const auto& [key, field] : properties.items()) {
        if (is_optional_object(field) && is_offered(key)) keys.push_back(key);
    }
    if (keys.empty()) return {};
    if (ImGui::Button(label)) ImGui::OpenPopup("add");
    if (!ImGui::BeginPopup("add")) return {};
    std::optional<std::string> chosen;
    for (const std::string& key : keys) {
        if (ImGui::MenuItem(title_of(key).c_str())) chosen = key;
        explain(help_of(properties[key]));
    }
    ImGui::EndPopup();
    return chosen;
}

std::string entry_title(const Json& entry, std::size_t index, bool is_one_of) {
    for (const auto& [key, value] : entry.items()) {
        if (is_one_of && value.is_object()) return fmt::format("{}. {}", index + 1, title_of(key));
    }
    // A track that lacks "property" has the default one.
    if (entry.contains("keys"))
        return fmt::format("{}. {} {}", index + 1, entry.value("property", "position"), entry.value("node", ""));
    for (const char* pointer : {"/name", "/id", "/clip", "/node", "/entity", "/nature/type", "/type"}) {
        const std::string name = entry.value(Json::json_pointer(pointer), "");
        if (!name.empty()) return fmt::format("{}. {}", index + 1, name);
    }
    return fmt::format("{}.", index + 1);
}

}  // namespace

bool Form::draw(const Json& schema, Json& object) {
    place_ = Place();
    return draw_object(schema, object, 0, search.empty());
}

bool Form::within(const std::string& key, const std::function<bool()>& draw) {
    const Place outer = std::exchange(place_, {place_.pointer / key, place_.keys + "/" + key});
    ImGui::PushID(key.c_str());
    const bool changed = draw();
    ImGui::PopID();
    place_ = outer;
    return changed;
}

bool Form::within(std::size_t index, const std::function<bool()>& draw) {
    place_.pointer /= index;
    const bool changed = draw();
    place_.pointer.pop_back();
    return changed;
}

bool Form::is_named_field() const {
    return entity && takes_name(place_.keys);
}

bool Form::holds_sought(const std::string& key, const Json& schema) const {
    if (matches(title_for(key, schema), search) || matches(key, search) || matches(help_of(schema), search))
        return true;
    if (!schema.contains("properties")) return false;
    for (const auto& [inner, field] : schema["properties"].items()) {
        if (holds_sought(inner, field)) return true;
    }
    return false;
}

bool Form::draw_object(const Json& schema, Json& object, int depth, bool is_sought) {
    const Json& properties = resolved(schema)["properties"];
    const std::string object_key(object_key_of(place_.keys));
    const auto is_shown = [&](const std::string& key) {
        return !(depth == 0 && hidden.contains(key)) && key != "graph_folder" &&
               !is_ruled_out(properties, object, key) &&
               (shows_all || !search.empty() || field_applies(object_key, properties, object, key)) &&
               (is_sought || holds_sought(key, properties[key]));
    };
    bool changed = false;
    for (const bool sections : {false, true}) {
        std::string heading;
        for (const auto& [key, field] : properties.items()) {
            if (is_section(field) != sections) continue;
            const std::string own_heading = field.value("x-heading", std::string(heading_at(object_key, key)));
            if (!own_heading.empty()) heading = own_heading;
            if ((is_optional_object(field) && !object.contains(key)) || !is_shown(key)) continue;
            if (!heading.empty()) ImGui::SeparatorText(std::exchange(heading, {}).c_str());
            Json value = object.contains(key) ? object[key] : Json();
            const bool edited = within(key, [&] {
                if (!sections) return draw_field(key, with_own_unit(field, object), value);
                return draw_section(key, field, value, depth,
                                    is_sought || matches(key, search) || matches(title_for(key, field), search));
            });
            if (edited) set_key(properties, object, key, value);
            changed |= edited;
        }
    }
    const auto is_offered = [&](const std::string& key) { return !object.contains(key) && is_shown(key); };
    if (const auto key = choose_object(properties, is_offered, depth == 0 ? "Add component..." : "Add...")) {
        set_key(properties, object, *key, new_object(place_.keys + "/" + *key, properties[*key], {}));
        changed = true;
    }
    return changed;
}

bool Form::draw_label(const std::string& title, const std::string& help, bool is_set) {
    FieldState state{.is_set = is_set, .can_reset = true};
    if (entity) entity->describe(place_.pointer.to_string(), state);
    const LabelChoice choice = field_label(title, help, state);
    if (choice != LabelChoice::none && choice != LabelChoice::reset) entity->choose(place_.pointer.to_string(), choice);
    return choice == LabelChoice::reset;
}

bool Form::draw_json(Json& value) {
    const ImGuiID id = ImGui::GetID("##json");
    const bool is_typed = typed_.id == id && typed_.before == value;
    std::string text = is_typed ? typed_.text : value.is_null() ? "" : value.dump(2);
    constexpr std::ptrdiff_t most_lines = 12;
    const std::ptrdiff_t lines = std::min(std::ranges::count(text, '\n'), most_lines);
    if (ImGui::InputTextMultiline("##json", &text, {-FLT_MIN, ImGui::GetFrameHeight() + em(float(lines))}))
        typed_ = {id, value, text};
    const bool has_ended =
        typed_.id == id && typed_.before == value && typed_.error.empty() && ImGui::GetActiveID() != id;
    if (is_typed && !typed_.error.empty()) wrapped_text("Not applied. " + typed_.error, colors::error);
    if (!has_ended) return false;
    try {
        value = text.find_first_not_of(" \n\t") == std::string::npos
                    ? Json()
                    : parse_users_json(text, /*allow_exceptions=*/true);
        return std::exchange(typed_, TypedJson()).before != value;
    } catch (const std::exception& error) {
        const std::string_view reason = error.what();
        typed_.error = reason.substr(reason.starts_with('[') ? reason.find("] ") + 2 : 0);
        return false;
    }
}

bool Form::draw_name(Json& value) {
    std::string name = value.is_string() ? value.get<std::string>() : "";
    if (!choose_name([this] { return entity->list_names(place_.keys); }, name)) return false;
    value = name.empty() ? Json() : Json(name);
    return true;
}

// Null stands for a key that is absent.
bool Form::draw_field(const std::string& key, const Json& schema, Json& value) {
    if (draw_label(title_of(key), help_of(schema), !value.is_null())) {
        value = nullptr;
        return true;
    }
    if (schema.value("x-file", false)) return draw_file(key, value);
    if (is_named_field()) return draw_name(value);
    if (schema.value("x-json", false)) return draw_json(value);
    const bool is_text = schema.value("type", "") == "string";
    if (!schema.contains("default") && !is_text) {
        bool is_given = !value.is_null();
        const bool toggled = ImGui::Checkbox("##given", &is_given);
        explain("Whether it is given");
        if (toggled) value = is_given && entity ? entity->present_value(place_.pointer) : Json();
        if (toggled && is_given && value.empty()) value = first_value(schema);
        if (toggled || !is_given) return toggled;
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::SetNextItemWidth(-FLT_MIN);
    }
    if (value.is_null()) value = schema.value("default", Json(""));
    const bool changed =
        key == "visibility_layers" || key == "visibility_mask" ? edit_layers(schema, value) : edit_value(schema, value);
    if (is_text && !schema.contains("default") && value.get_ref<std::string&>().empty()) value = nullptr;
    return changed;
}

bool Form::draw_file(const std::string& key, Json& value) {
    const std::filesystem::path file = value.is_null() ? "" : value.get<std::string>();
    const ImGuiID id = ImGui::GetID("file");
    const std::string label = (file.empty() ? "Choose..." : file.filename().string()) + "###choose";
    if (ImGui::Button(label.c_str(), {file.empty() ? -FLT_MIN : -ImGui::GetFrameHeight(), 0})) {
        dialogs_.choose_file({.title = title_of(key),
                              .start = std::filesystem::exists(file) ? file : folder,
                              .take = [this, id](const auto& chosen) { chosen_file_ = {id, chosen.string()}; }});
    }
    explain(file.string());
    if (const std::optional<std::filesystem::path> dropped = accept_dragged_asset())
        chosen_file_ = {id, dropped->string()};
    if (!file.empty() && remove_button()) {
        value = nullptr;
        return true;
    }
    if (!chosen_file_ || chosen_file_->first != id) return false;
    value = std::exchange(chosen_file_, std::nullopt)->second;
    return true;
}

bool Form::draw_section(const std::string& key, const Json& schema, Json& value, int depth, bool is_sought) {
    const bool is_optional = is_optional_object(schema);
    if (value.is_null()) value = is_list(schema) ? Json::array() : Json::object();
    const std::string title =
        is_object(schema) ? title_for(key, schema) : fmt::format("{} ({})", title_of(key), value.size());
    if (!search.empty()) ImGui::SetNextItemOpen(true);
    const bool is_open = begin_node(title, depth == 0, is_optional || (!is_object(schema) && !value.empty()));
    explain(help_of(schema));
    const bool removed = is_optional && remove_button();
    bool changed = false;
    if (is_open) {
        changed = is_object(schema) ? draw_object(schema, value, depth + 1, is_sought)
                  : is_list(schema) ? draw_list(key, schema["items"], value, depth + 1)
                                    : draw_dictionary(key, schema["additionalProperties"], value);
        ImGui::TreePop();
    }
    if (removed || (value.empty() && !is_optional)) value = nullptr;
    return changed || removed;
}

bool Form::draw_entry(const Json& schema, Json& entry, bool is_one_of, int depth) {
    if (!is_one_of) return draw_object(schema, entry, depth, true);
    bool changed = false;
    const Json& properties = resolved(schema)["properties"];
    for (const auto& [key, value] : entry.items()) {
        if (value.is_object()) changed |= within(key, [&] { return draw_object(properties[key], value, depth, true); });
    }
    Json only = entry.value("only", Json());
    const bool edited = within("only", [&] { return draw_field("only", properties["only"], only); });
    if (edited) set_key(properties, entry, "only", only);
    return changed || edited;
}

/// An object that must name something starts with the first name that none of its siblings in a list uses.
Json Form::new_object(const std::string& place, const Json& schema, const Json& siblings) const {
    Json entry = Json::parse(starter_json(place == "/post_volume/materials" || !entity ? "" : object_key_of(place)));
    if (place == "/spline/points" && !siblings.empty()) return next_spline_point(siblings);
    for (const auto& [field, field_schema] : resolved(schema)["properties"].items()) {
        if (!entity || field_schema.value("type", "") != "string") continue;
        const std::vector<std::string> names = entity->list_names(fmt::format("{}/{}", place, field));
        if (names.empty() || names.front().empty()) continue;
        const auto unused = std::ranges::find_if(names, [&](const std::string& name) {
            return std::ranges::none_of(siblings, [&](const Json& other) { return other.value(field, "") == name; });
        });
        entry[field] = unused == names.end() ? names.front() : *unused;
    }
    return entry;
}

bool Form::draw_list(const std::string& key, const Json& schema, Json& list, int depth) {
    const bool is_one_of = key == "modifiers";
    bool changed = false;
    std::function<void()> rearrange;
    for (std::size_t i = 0; i < list.size(); ++i) {
        ImGui::PushID(int(i));
        const bool is_open = begin_node(entry_title(list[i], i, is_one_of), false, false);
        if (i > 0 && side_button("up", 2, ImGuiDir_Up, "Move up")) rearrange = [&, i] { list[i].swap(list[i - 1]); };
        if (i + 1 < list.size() && side_button("down", 1, ImGuiDir_Down, "Move down")) {
            rearrange = [&, i] { list[i].swap(list[i + 1]); };
        }
        if (remove_button()) rearrange = [&, i] { list.erase(i); };
        if (is_open) {
            changed |= within(i, [&] { return draw_entry(schema, list[i], is_one_of, depth + 1); });
            ImGui::TreePop();
        }
        ImGui::PopID();
    }
    if (rearrange) rearrange();

    const std::size_t count = list.size();
    if (!is_one_of) {
        // A nested scene's changes come from editing its entities.
        if (key != "changes" && ImGui::Button("Add entry")) list.push_back(new_object(place_.keys, schema, list));
    } else if (const auto kind =
                   choose_object(resolved(schema)["properties"], [](const auto&) { return true; }, "Add modifier...")) {
        list.push_back(Json::object({{*kind, Json::parse(starter_json(*kind))}}));
    }
    if (list.size() == count) return changed || rearrange;
    ImGui::PushID(int(count));
    ImGui::TreeNodeSetOpen(ImGui::GetID("node"), true);
    ImGui::PopID();
    return true;
}

bool Form::draw_dictionary(const std::string& key, const Json& schema, Json& dictionary) {
    const bool holds_files = schema.value("type", "") == "string";
    Json shown = suggestions.value(key, Json::object());
    shown.update(dictionary);
    bool changed = false;
    for (const auto& [name, value] : shown.items()) {
        changed |= within(name, [&] {
            const bool resets = draw_label(name, "Right-click to reset", dictionary.contains(name));
            if (!resets && !(holds_files ? draw_file(name, value) : edit_value(schema, value))) return false;
            set_key(Json::object(), dictionary, name, resets ? Json() : value);
            return true;
        });
    }
    if (suggestions.contains(key) || holds_files) return changed;
    if (is_named_field()) {
        field_label("Add", "Adds an entry for this name", {.is_set = false});
        Json name;
        if (!draw_name(name)) return changed;
        dictionary.emplace(name.get<std::string>(), first_value(schema));
        return true;
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::InputTextWithHint("##new", "A name to add, then Enter", &new_name_,
                                  ImGuiInputTextFlags_EnterReturnsTrue)) {
        return changed;
    }
    if (!new_name_.empty()) dictionary[std::exchange(new_name_, {})] = first_value(schema);
    return true;
}

}  // namespace oriel::editor

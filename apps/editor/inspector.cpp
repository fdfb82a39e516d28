#include "editor/inspector.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "editor/choices.h"
#include "editor/commands.h"
#include "editor/field_rules.h"
#include "editor/keyframes.h"
#include "editor/placeholders.h"
#include "editor/theme.h"
#include "editor/timeline.h"

namespace oriel::editor {
namespace {

/// Scrolls above the draft's error, so that the fields stay in place when one comes.
void draw_over_error(Document& document, Draft& draft, const std::function<void()>& draw_fields) {
    const std::string text = "Not applied. " + draft.error();
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
    ImGui::BeginChild("fields", {0, draft.error().empty() ? 0 : -height - em(2.2f)});
    ImGui::PopStyleColor();
    draw_fields();
    ImGui::EndChild();
    if (draft.error().empty()) return;
    wrapped_text(text, colors::error);
    if (!ImGui::Button("Take it back")) return;
    draft.discard();
    document.forget_refusals();
}

/// The keys of an entity that the form leaves out, since they are drawn elsewhere or would have no effect.
std::set<std::string> hidden_keys(const Json& json, const std::vector<Entity>& entities) {
    const Entity& lead = entities.front();
    const auto all_are = [&](Kind kind) {
        return std::ranges::all_of(entities, [&](const Entity& each) { return kind_of(each) == kind; });
    };
    const std::optional<Model> model = json.contains("model") ? lead.model() : std::nullopt;
    const bool is_imported = json.contains("model") || json.contains("nature");
    const bool has_materials = is_imported || json.contains("shape") || (entities.size() > 1 && all_are(Kind::model));
    const std::pair<bool, std::vector<const char*>> needs[] = {
        {json.contains("model"), {"model", "materials", "nodes"}},
        {model && !model->variant_names().empty(), {"variant"}},
        {model && !model->clips().empty(), {"animation"}},
        {model && !model->robot_joints().empty(), {"joints"}},
        {is_imported, {"override"}},
        {has_materials, {"material", "copies", "tint", "emission", "data", "casts_shadows"}},
        {has_materials || json.contains("terrain") || json.contains("scatter") || json.contains("capture"),
         {"visibility_layers"}},
        {lead.parent() && lead.parent()->model(), {"attach_to"}},
        {all_are(Kind::group), {"scene"}},
        {json.contains("scene"), {"changes", "stream"}}};
    std::set<std::string> hidden = {"name", "position", "rotation", "look_at", "scale", "children"};
    for (const auto& [is_met, keys] : needs) {
        for (const char* key : keys) {
            if (!is_met && !json.contains(key)) hidden.insert(key);
        }
    }
    return hidden;
}

/// A node's pose starts as it is now, so that giving it does not move the node.
Json present_node_value(const Entity& entity, const Json& json, const Json::json_pointer& pointer) {
    if (!pointer.to_string().starts_with("/nodes/")) return {};
    return live_value(entity, pointer.back(), json.at(pointer.parent_pointer()).value("name", "?"));
}

}  // namespace

FieldState Inspector::state_of(const std::string& pointer, FieldState state) const {
    const std::string property = property_at(pointer);
    state.is_mixed = draft_.mixed().contains(pointer);
    state.can_key = !property.empty();
    state.is_keyed = state.can_key && has_track(draft_.json, property);
    return state;
}

void Inspector::take_choice(const std::string& pointer, LabelChoice choice) {
    if (choice == LabelChoice::give_to_all) given_to_all_ = Json::json_pointer(pointer);
    if (choice == LabelChoice::set_key)
        asked_ = [property = property_at(pointer)](Document& document) { key_selection(document, {property}); };
}

/// Returns which of the numbers were changed.
glm::bvec3 Inspector::vector_row(const char* key, const char* help, dvec3& vector, double speed, const char* format) {
    const std::string pointer = std::string("/") + key;
    ImGui::PushID(key);
    take_choice(pointer, field_label(title_of(key), help, state_of(pointer)));
    const dvec3 before = vector;
    drag_numbers(&vector.x, 3, speed, -1e15, 1e15, format);
    ImGui::PopID();
    return glm::notEqual(before, vector);
}

/// A number that is changed goes to all selected entities, which keep their other two.
void Inspector::draw_transform(Document& document) {
    const Entity lead = draft_.subject();
    const Transform transform = lead.transform();
    if (std::abs(glm::dot(to_glm(transform.rotation), rotation_)) < 1 - 1e-12) {
        rotation_ = to_glm(transform.rotation);
        degrees_ = degrees_of(rotation_);
    }

    dvec3 position = to_glm(transform.position);
    const glm::bvec3 moved = vector_row("position", "In its parent's space (metres)", position, 0.02, "%.2f");
    if (glm::any(moved)) {
        document.move(draft_.entities(), "Move", [&](Entity& entity) {
            entity.set_position(plain(glm::mix(to_glm(entity.transform().position), position, moved)));
        });
    }
    const glm::bvec3 turned = vector_row("rotation", "About Z, then X, then Y (degrees)", degrees_, 0.5, "%.1f°");
    if (glm::any(turned)) {
        rotation_ = rotation_of(degrees_);
        document.move(draft_.entities(), "Rotate", [&](Entity& entity) {
            const dvec3 own = entity == lead ? degrees_ : degrees_of(to_glm(entity.transform().rotation));
            entity.set_rotation(plain(rotation_of(glm::mix(own, degrees_, turned))));
        });
    }
    dvec3 scale = to_glm(transform.scale);
    const glm::bvec3 scaled = vector_row("scale", "Along its own axes", scale, 0.01, "%.4g");
    if (glm::any(scaled)) {
        document.move(draft_.entities(), "Scale", [&](Entity& entity) {
            entity.set_scale(plain(glm::mix(to_glm(entity.transform().scale), scale, scaled)));
        });
    }
}

void Inspector::draw_load_error(Document& document, const Entity& placeholder) {
    wrapped_text("Not loaded: " + placeholder.load_error().value_or(""), colors::error);
    if (const std::optional<fs::path> broken = broken_file(placeholder)) {
        const auto take = [this, broken](const fs::path& file) {
            asked_ = [broken, file](Document& edited) { relink(edited, *broken, file); };
        };
        if (ImGui::Button("Relink...")) {
            dialogs_.choose_file(
                {.title = "Relink " + broken->filename().string(), .start = document.folder(), .take = take});
        }
        explain("Choose another file, for every placeholder that names this one");
        ImGui::SameLine();
    }
    if (ImGui::Button("Try again")) asked_ = &Document::reload_placeholders;
    explain("Load the files of all placeholders again");
    ImGui::Separator();
}

void Inspector::prepare_form(Document& document, const Entity& entity) {
    form_.folder = document.folder();
    // A refused value may be in a field that has no effect.
    form_.shows_all = !draft_.error().empty();
    form_.hidden = hidden_keys(draft_.json, draft_.entities());
    form_.entity = {
        .list_names = [this, &document,
                       entity](std::string_view place) { return names_for(place, document, entity, draft_.json); },
        .describe = [this](const std::string& pointer, FieldState& state) { state = state_of(pointer, state); },
        .choose = [this](const std::string& pointer, LabelChoice choice) { take_choice(pointer, choice); },
        .present_value =
            [this, entity](const Json::json_pointer& pointer) {
                return present_node_value(entity, draft_.json, pointer);
            }};

    form_.suggestions = Json::object();
    const std::vector<MaterialGraph> graphs = entity.material_graphs();
    if (graphs.size() != 1) return;
    Json parameters = Json::object();
    Json textures = Json::object();
    for (const GraphParameter& parameter : graphs.front().parameters()) parameters[parameter.name] = parameter.value;
    for (const std::string& name : graphs.front().texture_names()) textures[name] = nullptr;
    form_.suggestions = {{"parameters", parameters}, {"textures", textures}};
}

void Inspector::draw_name() {
    if (const std::size_t count = draft_.entities().size(); count > 1) {
        ImGui::AlignTextToFramePadding();
        return wrapped_text(std::to_string(count) + " entities, with what they have in common");
    }
    std::string name = draft_.json.value("name", "");
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::InputTextWithHint("##name", "Name", &name)) return;
    draft_.json["name"] = name;
    changed_ = true;
}

void Inspector::draw(Document& document) {
    const std::optional<Entity> entity = document.selection.lead();
    if (!entity) return wrapped_text("Click on something in the view or in the outliner.", colors::dim_text);
    draft_.follow(document, *entity);
    if (draft_.subject() != *entity) return;
    draw_name();
    if (const std::optional<Entity> holder = entity->holder()) {
        wrapped_text("Part of a nested scene. What you change is kept in \"" + label_of(*holder) + "\".",
                     colors::nested);
    }
    if (entity->load_error()) draw_load_error(document, *entity);
    draw_over_error(document, draft_, [&] {
        draw_transform(document);
        draw_timeline(document, value_at(draft_.json, "/tracks"));
        prepare_form(document, *entity);
        if (form_.draw(entity_schema(), draft_.json)) {
            complete_tracks(*entity, draft_.json, document.seconds());
            changed_ = true;
        }
        if (!given_to_all_) return;
        draft_.give_to_all(*std::exchange(given_to_all_, std::nullopt));
        changed_ = true;
    });
}

void Inspector::settle(Document& document) {
    draft_.settle(document, std::exchange(changed_, false));
    if (!asked_) return;
    document.forget_refusals();
    std::exchange(asked_, nullptr)(document);
}

void SettingsPanel::draw(Document& document) {
    draft_.follow(document, {});
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##search", "Search the settings", &form_.search);
    form_.folder = document.folder();

    form_.shows_all = !draft_.error().empty();
    if (std::exchange(schema_document_, document.id()) != document.id()) schema_ = settings_by_subject();
    draw_over_error(document, draft_, [&] {
        Json shown = draft_.json.value("settings", Json::object());
        shown["sky_image"] = draft_.json.value("environment", Json::object());
        if (!form_.draw(schema_, shown)) return;
        draft_.json["environment"] = shown.value("sky_image", Json::object());
        shown.erase("sky_image");
        draft_.json["settings"] = shown;
        changed_ = true;
    });
}

void SettingsPanel::settle(Document& document) {
    draft_.settle(document, std::exchange(changed_, false));
}

}  // namespace oriel::editor

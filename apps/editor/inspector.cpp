#include "editor/inspector.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/euler_angles.hpp>

#include "editor/choices.h"
#include "editor/field_rules.h"
#include "editor/placeholders.h"
#include "editor/theme.h"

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

dvec3 degrees_of(const dquat& rotation) {
    dvec3 angles;
    glm::extractEulerAngleYXZ(glm::mat4_cast(rotation), angles.y, angles.x, angles.z);
    return glm::round(glm::degrees(angles) * 1e6) / 1e6 + 0.0;
}

dquat rotation_of(const dvec3& degrees) {
    const dvec3 angles = glm::radians(degrees);
    return glm::quat_cast(glm::eulerAngleYXZ(angles.y, angles.x, angles.z));
}

/// Returns which of the numbers were changed.
glm::bvec3 vector_row(const char* title, const char* help, bool is_mixed, dvec3& vector, double speed,
                      const char* format) {
    ImGui::PushID(title);
    field_label(title, help, {.is_mixed = is_mixed});
    const dvec3 before = vector;
    drag_numbers(&vector.x, 3, speed, -1e15, 1e15, format);
    ImGui::PopID();
    return glm::notEqual(before, vector);
}

}  // namespace

/// A number that is changed goes to all selected entities, which keep their other two.
void Inspector::draw_transform(Document& document) {
    const Entity lead = draft_.subject();
    const Transform transform = lead.transform();
    if (std::abs(glm::dot(to_glm(transform.rotation), rotation_)) < 1 - 1e-12) {
        rotation_ = to_glm(transform.rotation);
        degrees_ = degrees_of(rotation_);
    }
    const auto is_mixed = [&](const char* pointer) { return draft_.mixed().contains(pointer); };

    dvec3 position = to_glm(transform.position);
    const glm::bvec3 moved =
        vector_row("Position", "In its parent's space (metres)", is_mixed("/position"), position, 0.02, "%.2f");
    if (glm::any(moved)) {
        document.change_all(draft_.entities(), "Move", [&](Entity& entity) {
            entity.set_position(plain(glm::mix(to_glm(entity.transform().position), position, moved)));
        });
    }
    const glm::bvec3 turned =
        vector_row("Rotation", "About Z, then X, then Y (degrees)", is_mixed("/rotation"), degrees_, 0.5, "%.1f°");
    if (glm::any(turned)) {
        rotation_ = rotation_of(degrees_);
        document.change_all(draft_.entities(), "Rotate", [&](Entity& entity) {
            const dvec3 own = entity == lead ? degrees_ : degrees_of(to_glm(entity.transform().rotation));
            entity.set_rotation(plain(rotation_of(glm::mix(own, degrees_, turned))));
        });
    }
    dvec3 scale = to_glm(transform.scale);
    const glm::bvec3 scaled = vector_row("Scale", "Along its own axes", is_mixed("/scale"), scale, 0.01, "%.4g");
    if (glm::any(scaled)) {
        document.change_all(draft_.entities(), "Scale", [&](Entity& entity) {
            entity.set_scale(plain(glm::mix(to_glm(entity.transform().scale), scale, scaled)));
        });
    }
}

void Inspector::draw_load_error(Document& document, const Entity& placeholder) {
    wrapped_text("Not loaded: " + placeholder.load_error().value_or(""), colors::error);
    if (const std::optional<fs::path> broken = broken_file(placeholder)) {
        const auto take = [this, broken](const fs::path& file) {
            repair_ = [broken, file](Document& edited) { relink(edited, *broken, file); };
        };
        if (ImGui::Button("Relink...")) {
            dialogs_.choose_file(
                {.title = "Relink " + broken->filename().string(), .start = document.folder(), .take = take});
        }
        explain("Choose another file, for every placeholder that names this one");
        ImGui::SameLine();
    }
    if (ImGui::Button("Try again")) repair_ = &Document::reload_placeholders;
    explain("Load the files of all placeholders again");
    ImGui::Separator();
}

void Inspector::prepare_form(Document& document, const Entity& entity) {
    const Json& json = draft_.json;
    form_.folder = document.folder();
    form_.mixed = draft_.mixed();
    // A refused value may be in a field that has no effect.
    form_.shows_all = !draft_.error().empty();
    form_.list_names = [this, &document, entity](std::string_view place) {
        return names_for(place, document, entity, draft_.json);
    };
    form_.hidden = {"name", "position", "rotation", "look_at", "scale", "children"};
    if (!json.contains("model")) form_.hidden.insert({"model", "materials", "variant", "animation"});
    if (const std::optional<Model> model = entity.model(); model && json.contains("model")) {
        if (model->variant_names().empty()) form_.hidden.insert("variant");
        if (model->clips().empty()) form_.hidden.insert("animation");
    }
    const auto is_model = [](const Entity& each) { return kind_of(each) == Kind::model; };
    const bool has_geometry = json.contains("model") || json.contains("shape") || json.contains("nature");
    if (!has_geometry && !std::ranges::all_of(draft_.entities(), is_model)) {
        form_.hidden.insert({"material", "copies", "tint", "emission", "data", "casts_shadows"});
    }
    for (const char* key : {"materials", "variant", "animation", "material", "copies", "tint", "emission", "data"}) {
        if (json.contains(key)) form_.hidden.erase(key);
    }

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
    if (entity->load_error()) draw_load_error(document, *entity);
    draw_over_error(document, draft_, [&] {
        draw_transform(document);
        prepare_form(document, *entity);
        changed_ |= form_.draw(entity_schema(), draft_.json);
        if (!form_.given_to_all) return;
        draft_.give_to_all(*std::exchange(form_.given_to_all, std::nullopt));
        changed_ = true;
    });
}

void Inspector::settle(Document& document) {
    draft_.settle(document, std::exchange(changed_, false));
    if (!repair_) return;
    document.forget_refusals();
    std::exchange(repair_, nullptr)(document);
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

#include "editor/inspector.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/euler_angles.hpp>

#include "editor/fields.h"
#include "editor/placeholders.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

const Json& entity_schema() {
    return schema_at("/properties/entities/items");
}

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

bool vector_row(const char* title, const char* help, dvec3& vector, double speed, const char* format) {
    ImGui::PushID(title);
    field_label(title, help);
    const bool changed = drag_numbers(&vector.x, 3, speed, -1e15, 1e15, format);
    ImGui::PopID();
    return changed;
}

}  // namespace

void Inspector::draw_transform(Document& document, const Entity& entity) {
    const Transform transform = entity.transform();
    if (std::abs(glm::dot(to_glm(transform.rotation), rotation_)) < 1 - 1e-12) {
        rotation_ = to_glm(transform.rotation);
        degrees_ = degrees_of(rotation_);
    }
    if (dvec3 position = to_glm(transform.position);
        vector_row("Position", "In its parent's space (metres)", position, 0.02, "%.2f")) {
        document.change(entity, "Move", [&](Entity& moved) { moved.set_position(plain(position)); });
    }
    if (vector_row("Rotation", "About Z, then X, then Y (degrees)", degrees_, 0.5, "%.1f°")) {
        const dvec3 angles = glm::radians(degrees_);
        rotation_ = glm::quat_cast(glm::eulerAngleYXZ(angles.y, angles.x, angles.z));
        document.change(entity, "Rotate", [&](Entity& turned) { turned.set_rotation(plain(rotation_)); });
    }
    if (dvec3 scale = to_glm(transform.scale); vector_row("Scale", "Along its own axes", scale, 0.01, "%.4g")) {
        document.change(entity, "Scale", [&](Entity& scaled) { scaled.set_scale(plain(scale)); });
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

void Inspector::prepare_form(const Entity& entity) {
    const Json& json = draft_.json;
    form_.hidden = {"name", "position", "rotation", "look_at", "scale", "children"};
    if (!json.contains("model")) form_.hidden.insert({"model", "materials", "variant", "animation"});
    if (!json.contains("model") && !json.contains("shape") && !json.contains("nature")) {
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

void Inspector::draw(Document& document) {
    const std::optional<Entity> entity = document.selection.lead();
    if (!entity) return wrapped_text("Click on something in the view or in the outliner.", colors::dim_text);
    draft_.follow(document, *entity);
    if (draft_.subject() != *entity) return;

    std::string name = draft_.json.value("name", "");
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputTextWithHint("##name", "Name", &name)) {
        draft_.json["name"] = name;
        changed_ = true;
    }
    if (const std::size_t count = document.selection.all().size(); count > 1) {
        wrapped_text("This is one of " + std::to_string(count) + " that are selected.", colors::dim_text);
    }
    if (entity->load_error()) draw_load_error(document, *entity);
    draw_over_error(document, draft_, [&] {
        draw_transform(document, *entity);
        prepare_form(*entity);
        form_.folder = document.folder();
        changed_ |= form_.draw(entity_schema(), draft_.json);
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

    // The scene's environment leads, as one more section of the settings.
    static const Json schema = [] {
        Json properties = {{"sky_image", schema_at("/properties/environment")}};
        properties.update(schema_at("/properties/settings/properties"));
        return Json{{"properties", properties}};
    }();
    draw_over_error(document, draft_, [&] {
        Json shown = draft_.json.value("settings", Json::object());
        shown["sky_image"] = draft_.json.value("environment", Json::object());
        if (!form_.draw(schema, shown)) return;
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

#include "editor/graph_panel.h"

#include <imgui_stdlib.h>

#include "editor/commands.h"
#include "editor/fields.h"
#include "editor/kinds.h"
#include "editor/presets.h"
#include "editor/ramp_field.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

using graph::Role;

const Json& own_schema(const char* name) {
    static const Json schemas = Json::parse(R"json({
        "graph": {"properties": {
            "blending": {"enum": ["opaque", "alpha", "additive"], "default": "opaque", "description": "How it meets what lies behind"},
            "alpha_cutoff": {"type": "number", "minimum": 0, "maximum": 1, "description": "What is less opaque than this is cut out"},
            "double_sided": {"type": "boolean", "default": false, "description": "Whether it shows from behind"},
            "unlit": {"type": "boolean", "default": false, "description": "Whether it ignores light"},
            "max_offset": {"type": "number", "minimum": 0, "maximum": 1e6, "default": 0, "x-unit": "m",
                           "description": "The most that the offset may move a vertex"}}},
        "noise": {"properties": {
            "octaves": {"type": "integer", "minimum": 1, "maximum": 12, "default": 1, "description": "Layers of finer noise"}}},
        "texture": {"properties": {
            "file": {"type": "string", "x-file": true, "description": "Without one, it is white until a material gives one"},
            "srgb": {"type": "boolean", "default": true, "description": "Whether it holds colour, and not data"},
            "wrap": {"enum": ["repeat", "clamp", "mirror"], "default": "repeat", "description": "Beyond its edges"},
            "filter": {"enum": ["linear", "nearest"], "default": "linear", "description": "Between its texels"}}},
        "color": {"type": "array", "x-unit": "linear RGB", "items": {"type": "number", "minimum": -1e15, "maximum": 1e15}}
    })json");
    return schemas[name];
}

/// Numbers, after a choice of how many unless `can_resize` is false.
bool edit_constant(Json& value, bool can_resize) {
    const bool are_numbers = !value.empty() && std::ranges::all_of(value, &Json::is_number) && !value.is_object();
    if (!are_numbers) value = 0;
    bool changed = false;
    if (can_resize) {
        ImGui::SetNextItemWidth(em(1.5f));
        if (ImGui::BeginCombo("##count", std::to_string(value.size()).c_str(), ImGuiComboFlags_NoArrowButton)) {
            for (std::size_t count = 1; count <= 4; ++count) {
                if (!ImGui::Selectable(std::to_string(count).c_str(), count == value.size())) continue;
                Json::array_t numbers(value.begin(), value.end());
                numbers.resize(count, Json(value.back()));
                value = count == 1 ? numbers.front() : Json(numbers);
                changed = true;
            }
            ImGui::EndCombo();
        }
        explain("How many numbers");
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::SetNextItemWidth(-FLT_MIN);
    }
    const bool may_be_color =
        value.size() == 3 && std::ranges::all_of(value, [](const Json& part) { return part >= 0; });
    return edit_value(may_be_color ? own_schema("color") : loose_schema(), value) || changed;
}

/// Returns true when the user has finished typing another text.
bool edit_text(const char* id, std::string& text) {
    const std::string before = text;
    ImGui::InputText(id, &text);
    return ImGui::IsItemDeactivatedAfterEdit() && text != before;
}

}  // namespace

bool GraphPanel::has_focus() const {
    return focused_frame_ + 1 >= ImGui::GetFrameCount();
}

void GraphPanel::read() {
    if (std::exchange(text_, graph_.text()) == graph_.text()) return;
    try {
        json_ = parse_with_comments(text_);
        boxes_ = graph::boxes_of(json_);
    } catch (const std::exception&) {
        boxes_.clear();  // the graph's own error says why
    }
}

void GraphPanel::write() {
    text_.clear();
    workspace_.document().change_graph(graph_, graph::to_text(json_));
}

void GraphPanel::delete_box() {
    if (!graph_ || workspace_.is_playing() || canvas_.selected.empty() || canvas_.selected == graph::outputs) return;
    read();
    graph::remove(json_, std::exchange(canvas_.selected, {}));
    write();
    workspace_.document().commit();
}

bool GraphPanel::choose_graph(const std::vector<MaterialGraph>& graphs) {
    const MaterialGraph before = graph_;
    if (std::ranges::count(graphs, graph_) == 0) graph_ = graphs.empty() ? MaterialGraph() : graphs.front();
    if (graph_ != before) {
        canvas_ = {};
        text_.clear();
        boxes_.clear();
    }
    return bool(graph_);
}

void GraphPanel::offer_new_graph(const Entity& entity) {
    wrapped_text("Its material is not a graph. Make a new one here, or choose a file under Material in the inspector.",
                 colors::dim_text);
    if (!ImGui::Button("New graph...")) return;
    const auto take = [this, entity](const fs::path& file) {
        check_output(file);
        MaterialGraph::parse(new_graph_json()).save(file);
        Json json = Json::parse(entity.to_json());
        json["material"] = {{"graph", file.string()}};
        Document& document = workspace_.document();
        document.change(entity, "New graph", [&](Entity& changed) { document.update(changed, json.dump()); });
        document.commit();
    };
    workspace_.dialogs.choose_file(
        {"New material graph", workspace_.document().folder() / "material.json", {".json"}, true, take});
}

bool GraphPanel::draw_input(const graph::Box& box, const graph::Input& input) {
    Json given = input.given;
    ImGui::PushID(input.name.c_str());
    bool changed = field_label(title_of(input.name), "A wire's name may end in parts, such as .x or .rgb",
                               {.is_set = !given.is_null(), .can_reset = true}) == LabelChoice::reset;
    if (changed) {
        given = nullptr;
    } else if (given.is_string()) {
        changed = edit_text("##source", given.get_ref<std::string&>());
    } else if (!given.is_null()) {
        changed = edit_constant(given, input.size != 1);
    } else if (ImGui::Button("Set", {-FLT_MIN, 0})) {
        given = input.size > 1 ? Json(std::vector(input.size, 0.5)) : Json(0.5);
        changed = true;
    }
    ImGui::PopID();
    if (changed) graph::set_input(json_, box.name, input.name, given);
    return changed;
}

bool GraphPanel::draw_texture_fields(const std::string& node) {
    std::string name = json_["nodes"][node].value("texture", "");
    std::vector<std::string> names;
    const Json textures = json_.value("textures", Json::object());
    for (const auto& [key, value] : textures.items()) names.push_back(key);
    field_label("Texture", "Which of the graph's textures it reads");
    if (choose_name([&] { return names; }, name)) {
        json_["nodes"][node]["texture"] = name;
        return true;
    }
    if (!textures.contains(name)) return false;
    Json texture = textures[name].is_string() ? Json{{"file", textures[name]}} : textures[name];
    const Json before = texture;
    form_.folder = graph_.file().parent_path();
    if (!form_.draw(own_schema("texture"), texture)) return false;
    // The images of a graph that a scene keeps a copy of are relative to another folder than that copy's.
    if (texture.contains("file") && texture["file"] != before.value("file", "") &&
        form_.folder.extension() != ".assets") {
        texture["file"] = fs::proximate(texture["file"].get<std::string>(), form_.folder).generic_string();
    }
    json_["textures"][name] = texture;
    return true;
}

bool GraphPanel::draw_box_fields(const graph::Box& box) {
    ImGui::SeparatorText(box.role == Role::node        ? title_of(box.type).c_str()
                         : box.role == Role::parameter ? "Parameter"
                         : box.role == Role::value     ? "Built-in value"
                                                       : "Outputs");
    if (box.role == Role::node || box.role == Role::parameter) {
        field_label("Name", "What reads it follows");
        if (std::string name = box.name; edit_text("##name", name)) {
            const bool is_node = box.role == Role::node;
            graph::rename(json_, box.name, name);
            if (!is_node) rename_parameter(workspace_.document(), graph_, box.name, name);
            canvas_.selected = name;
            return is_node;
        }
    }
    bool changed = false;
    if (box.role == Role::parameter) {
        field_label("Default", "Each material may give its own value");
        changed = edit_constant(json_["parameters"][box.name], true);
    }
    if (box.type == "texture") changed |= draw_texture_fields(box.name);
    if (box.type == "color_ramp") changed |= edit_ramp(json_["nodes"][box.name]);
    if (box.type == "noise") changed |= form_.draw(own_schema("noise"), json_["nodes"][box.name]);
    for (const graph::Input& input : box.inputs) changed |= draw_input(box, input);
    if (box.role != Role::outputs) {
        if (ImGui::Button("Delete")) workspace_.later([this] { delete_box(); });
    } else if (ImGui::BeginCombo("##more", "Add an output...")) {
        for (const auto& [name, output] : graph::vocabulary()["outputs"].items()) {
            if (std::ranges::count(box.inputs, name, &graph::Input::name) > 0) continue;
            if (!ImGui::Selectable(title_of(name).c_str())) continue;
            graph::set_input(json_, graph::outputs, name, name.ends_with("ior") ? 1.5 : name == "offset" ? 0.0 : 1.0);
            changed = true;
        }
        ImGui::EndCombo();
    }
    return changed;
}

void GraphPanel::draw() {
    Document& document = workspace_.document();
    const std::optional<Entity> entity = document.selection.lead();
    const std::vector<MaterialGraph> graphs = entity ? entity->material_graphs() : document.scene().material_graphs();
    if (!choose_graph(graphs)) {
        if (entity && kind_of(*entity) == Kind::model && !workspace_.is_playing()) return offer_new_graph(*entity);
        return wrapped_text("Select a model or a shape to edit its material graph.", colors::dim_text);
    }
    read();
    if (ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows)) focused_frame_ = ImGui::GetFrameCount();
    // The copy that is played shares its graphs with the original.
    ImGui::BeginDisabled(workspace_.is_playing());

    // The fields come first, so that a text which is being typed ends before a click selects another box.
    const ImVec2 corner = ImGui::GetCursorPos();
    const float canvas_width = std::max(ImGui::GetContentRegionAvail().x - em(17), em(4));
    ImGui::SetCursorPosX(corner.x + canvas_width + em(0.5f));
    ImGui::BeginChild("fields");
    ImGui::SetNextItemWidth(-FLT_MIN);
    MaterialGraph chosen = graph_;
    if (ImGui::BeginCombo("##graph", graph_.file().filename().c_str())) {
        for (const MaterialGraph& other : graphs) {
            if (ImGui::Selectable(other.file().c_str(), other == graph_)) chosen = other;
        }
        ImGui::EndCombo();
    }
    const auto box = std::ranges::find(boxes_, canvas_.selected, &graph::Box::name);
    ImGui::PushID(canvas_.selected.c_str());
    bool changed =
        !boxes_.empty() && (box == boxes_.end() ? form_.draw(own_schema("graph"), json_) : draw_box_fields(*box));
    ImGui::PopID();
    ImGui::EndChild();

    ImGui::SetCursorPos(corner);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::canvas);
    ImGui::BeginChild("canvas", {canvas_width, 0}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleColor();
    if (!boxes_.empty()) changed |= canvas_.draw(json_, boxes_);
    ImGui::SetCursorPos({em(0.4f), em(0.3f)});
    wrapped_text(graph_.error().value_or(""), colors::error);
    ImGui::EndChild();
    ImGui::EndDisabled();
    if (changed) write();
    choose_graph({chosen});
}

}  // namespace oriel::editor

#include "editor/graph_canvas.h"

#include <fmt/ranges.h>
#include <imgui_internal.h>

#include "editor/theme.h"

namespace oriel::editor {
namespace {

using graph::Box;
using graph::Role;

ImU32 color_of(Role role) {
    constexpr ImU32 colors[] = {IM_COL32(62, 82, 116, 255), IM_COL32(66, 104, 76, 255), IM_COL32(104, 80, 112, 255),
                                IM_COL32(124, 88, 66, 255)};
    return colors[int(role)];
}

/// What an input's line says beside its name.
std::string summary_of(const Json& given) {
    if (given.is_string()) return given.get<std::string>().substr(graph::source_of(given).size());
    std::vector<std::string> numbers;
    for (const Json& number : given)
        numbers.push_back(number.is_number() ? fmt::format("{:.3g}", number.get<double>()) : "?");
    return fmt::to_string(fmt::join(numbers, " "));
}

const Box* named(const std::vector<Box>& boxes, const std::string& name) {
    const auto found = std::ranges::find(boxes, name, &Box::name);
    return found == boxes.end() ? nullptr : &*found;
}

}  // namespace

ImVec2 GraphCanvas::on_screen(const Box& box, float x, float rows) const {
    return corner_ + shift_ + ImVec2(box.x + x, box.y + rows * graph::row_height) * zoom_;
}

void GraphCanvas::fit(const std::vector<Box>& boxes, ImVec2 size) {
    ImRect all(FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX);
    for (const Box& box : boxes) {
        all.Add(
            ImRect(box.x, box.y, box.x + graph::box_width, box.y + float(box.inputs.size() + 1) * graph::row_height));
    }
    all.Expand(16);
    zoom_ = std::clamp(std::min(size.x / all.GetWidth(), size.y / all.GetHeight()), em(1) / 22, em(1) / 15);
    // What is too wide to be read whole shows its outputs.
    shift_ = ImMin(size / 2 - all.GetCenter() * zoom_, ImVec2(size.x - all.Max.x * zoom_, FLT_MAX));
}

GraphCanvas::Spot GraphCanvas::spot_at(const std::vector<Box>& boxes, ImVec2 place) const {
    const float reach = graph::row_height * zoom_ / 2;
    const auto is_at = [&](ImVec2 pin) {
        return std::abs(pin.x - place.x) < reach * 1.4f && std::abs(pin.y - place.y) <= reach;
    };
    for (auto box = boxes.rbegin(); box != boxes.rend(); ++box) {
        if (box->role != Role::outputs && is_at(output_pin(*box))) return {.box = &*box, .is_output = true};
        const ImRect area(on_screen(*box, 0, 0), on_screen(*box, graph::box_width, float(box->inputs.size() + 1)));
        for (std::size_t i = 0; i < box->inputs.size(); ++i) {
            // A wire can be dropped anywhere on an input's line.
            const bool takes_drop = !wire_source_.empty() && area.Contains(place);
            const ImVec2 pin = input_pin(*box, i);
            if (is_at(takes_drop ? ImVec2(place.x, pin.y) : pin)) return {&*box, &box->inputs[i]};
        }
        if (area.Contains(place)) return {&*box};
    }
    return {};
}

void GraphCanvas::draw_box(const Box& box) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 start = on_screen(box, 0, 0);
    const ImVec2 end = on_screen(box, graph::box_width, float(box.inputs.size() + 1));
    const float rounding = 4 * zoom_;
    list.AddRectFilled(start, end, IM_COL32(44, 46, 52, 255), rounding);
    list.AddRectFilled(start, on_screen(box, graph::box_width, 1), color_of(box.role), rounding);
    if (box.name == selected) list.AddRect(start, end, colors::text, rounding, 1.5f);

    const float size = std::round(13 * zoom_);
    const ImVec4 clip(start.x, start.y, end.x - 4 * zoom_, end.y);
    const auto write_line = [&](std::size_t line, const std::string& text, const std::string& aside) {
        const ImVec2 place = on_screen(box, 8, float(line) + 0.14f);
        const auto width = [&](const std::string& of) {
            return ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, 0, of.c_str()).x;
        };
        const float aside_x = std::max(end.x - 9 * zoom_ - width(aside), place.x + width(text) + 5 * zoom_);
        list.AddText(nullptr, size, place, colors::text, text.c_str(), nullptr, 0, &clip);
        list.AddText(nullptr, size, {aside_x, place.y}, IM_COL32(255, 255, 255, 140), aside.c_str(), nullptr, 0, &clip);
    };
    write_line(0, box.role == Role::outputs ? "Outputs" : box.name, box.name.starts_with(box.type) ? "" : box.type);
    if (box.role != Role::outputs) list.AddCircleFilled(output_pin(box), 4 * zoom_, colors::text);
    for (std::size_t i = 0; i < box.inputs.size(); ++i) {
        const graph::Input& input = box.inputs[i];
        write_line(i + 1, input.name, summary_of(input.given));
        list.AddCircleFilled(input_pin(box, i), 4 * zoom_,
                             input.given.is_string() ? colors::text : IM_COL32(100, 104, 114, 255));
    }
}

void GraphCanvas::draw_wire(ImVec2 from, ImVec2 to, ImU32 color) const {
    const ImVec2 pull(std::max(std::abs(to.x - from.x) / 2, 20 * zoom_), 0);
    ImGui::GetWindowDrawList()->AddBezierCubic(from, from + pull, to - pull, to, color, std::max(1.6f * zoom_, 1.f));
}

void GraphCanvas::draw_wires(const std::vector<Box>& boxes) const {
    for (const Box& box : boxes) {
        for (std::size_t i = 0; i < box.inputs.size(); ++i) {
            const Box* source = named(boxes, graph::source_of(box.inputs[i].given));
            if (!source) continue;
            const bool is_lit = box.name == selected || source->name == selected;
            draw_wire(output_pin(*source), input_pin(box, i), is_lit ? colors::text : IM_COL32(112, 118, 130, 255));
        }
    }
    if (const Box* source = named(boxes, graph::source_of(wire_source_)))
        draw_wire(output_pin(*source), ImGui::GetMousePos(), colors::text);
}

bool GraphCanvas::follow_pointer(Json& json, const std::vector<Box>& boxes) {
    const ImGuiIO& io = ImGui::GetIO();
    const Spot spot = spot_at(boxes, io.MousePos);
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const float zoom = std::clamp(zoom_ * std::pow(1.15f, io.MouseWheel), 0.2f, 4.f);
        shift_ += (io.MousePos - corner_ - shift_) * (1 - zoom / zoom_);
        zoom_ = zoom;
    }
    const bool asks_by_key = ImGui::IsItemHovered() && !io.WantTextInput && ImGui::IsKeyPressed(ImGuiKey_Space, false);
    if (asks_by_key || ImGui::IsItemClicked(ImGuiMouseButton_Right)) open_add_menu({});
    if (ImGui::IsItemClicked()) {
        selected = spot.box ? spot.box->name : "";
        is_new_wire_ = spot.is_output;
        if (spot.input && spot.input->given.is_string()) {
            wire_source_ = spot.input->given;
            graph::set_input(json, selected, spot.input->name, nullptr);
            return true;
        }
        if (spot.is_output) wire_source_ = selected;
        if (spot.box && !spot.is_output) grab_point_ = io.MousePos - on_screen(*spot.box, 0, 0);
        return false;
    }
    if (!ImGui::IsItemActive()) {
        grab_point_.reset();
        const std::string source = std::exchange(wire_source_, {});
        if (!source.empty() && is_new_wire_ && !spot.box) open_add_menu(source);
        if (source.empty() || !spot.input) return false;
        graph::connect(json, source, spot.box->name, *spot.input);
        return true;
    }
    if (!wire_source_.empty() || ImGui::IsItemActivated() || io.MouseDelta == ImVec2()) return false;
    if (!grab_point_) {
        shift_ += io.MouseDelta;
        return false;
    }
    const ImVec2 place = (io.MousePos - *grab_point_ - corner_ - shift_) / zoom_;
    graph::place(json, selected, place.x, place.y);
    return true;
}

void GraphCanvas::open_add_menu(const std::string& source) {
    menu_place_ = (ImGui::GetMousePos() - corner_ - shift_) / zoom_;
    menu_source_ = source;
    ImGui::OpenPopup("add");
}

bool GraphCanvas::draw_add_menu(Json& json) {
    if (!ImGui::BeginPopup("add")) return false;
    const std::optional<std::string> added = search_.draw(json);
    ImGui::Separator();
    if (ImGui::MenuItem("Show all")) show_all();
    ImGui::EndPopup();
    if (!added) return false;
    selected = *added;
    graph::place(json, selected, menu_place_.x, menu_place_.y);
    const std::vector<Box> boxes = graph::boxes_of(json);
    if (const Box* box = named(boxes, selected); box && !box->inputs.empty() && !menu_source_.empty()) {
        graph::connect(json, menu_source_, selected, box->inputs.front());
    }
    return true;
}

bool GraphCanvas::draw(Json& json, const std::vector<Box>& boxes) {
    corner_ = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImMax(ImGui::GetContentRegionAvail(), {1, 1});
    if (std::exchange(wants_fit_, false)) fit(boxes, size);
    ImGui::InvisibleButton("canvas", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    bool changed = follow_pointer(json, boxes);
    draw_wires(boxes);
    for (const Box& box : boxes) draw_box(box);
    ImGui::GetWindowDrawList()->AddText(corner_ + ImVec2(em(0.4f), size.y - em(1.3f)), colors::dim_text,
                                        "Right-click or press Space to add");
    changed |= draw_add_menu(json);
    // From the first change on, no box moves by itself.
    for (const Box& box : boxes) {
        if (changed && !json["layout"].contains(box.name)) graph::place(json, box.name, box.x, box.y);
    }
    return changed;
}

}  // namespace oriel::editor

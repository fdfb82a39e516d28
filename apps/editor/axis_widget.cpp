#include "editor/axis_widget.h"

#include <string>

#include "editor/theme.h"

namespace oriel::editor {
namespace {

struct AxisEnd {
    const AxisView* view;
    dvec3 axis;  // in the world
    ImVec2 place;
    double nearness;
};

/// From the farthest to the nearest.
std::vector<AxisEnd> axis_ends(const Lens& lens, const dquat& upright, ImVec2 center, float length) {
    std::vector<AxisEnd> ends;
    for (const AxisView& view : axis_views()) {
        const dvec3 axis = glm::round(upright * view.axis);
        const dvec3 seen = glm::conjugate(to_glm(lens.camera.rotation)) * axis;
        ends.push_back({&view, axis, center + on_screen({seen.x, -seen.y}) * length, seen.z});
    }
    std::ranges::stable_sort(ends, {}, &AxisEnd::nearness);
    return ends;
}

void draw_axis_end(const AxisEnd& end, ImVec2 center, float radius, bool is_lit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const dvec3& axis = end.axis;
    const int index = axis.x != 0 ? 0 : axis.y != 0 ? 1 : 2;
    const ImU32 color = ImGui::GetColorU32(colors::axes[index], float(0.8 + 0.19 * end.nearness));
    if (axis[index] > 0) {
        list.AddLine(center, end.place, color, em(0.14f));
        list.AddCircleFilled(end.place, radius, color);
        const char letter[] = {char('X' + index), '\0'};
        list.AddText(end.place - ImGui::CalcTextSize(letter) / 2, colors::canvas, letter);
    } else {
        list.AddCircleFilled(end.place, radius, ImGui::GetColorU32(color, 0.3f));
        list.AddCircle(end.place, radius, color, 0, em(0.1f));
    }
    if (is_lit) list.AddCircle(end.place, radius, colors::text, 0, em(0.14f));
}

std::string name_of_view(const Lens& lens, const dquat& upright) {
    if (!lens.is_orthographic()) return "Perspective";
    for (const AxisView& view : axis_views()) {
        if (glm::dot(upright * view.axis, lens.forward()) < -0.999999) return view.name;
    }
    return "Orthographic";
}

}  // namespace

const std::array<AxisView, 6>& axis_views() {
    static const std::array<AxisView, 6> views = {{{"Top", {0, 1, 0}, ImGuiKey_Keypad7},
                                                   {"Bottom", {0, -1, 0}, ImGuiMod_Ctrl | ImGuiKey_Keypad7},
                                                   {"Front", {0, 0, 1}, ImGuiKey_Keypad1},
                                                   {"Back", {0, 0, -1}, ImGuiMod_Ctrl | ImGuiKey_Keypad1},
                                                   {"Right", {1, 0, 0}, ImGuiKey_Keypad3},
                                                   {"Left", {-1, 0, 0}, ImGuiMod_Ctrl | ImGuiKey_Keypad3}}};
    return views;
}

void draw_axis_widget(Navigator& navigator, const Lens& lens) {
    const float half = em(2.7f);
    const float radius = em(0.55f);
    const ImVec2 center = on_screen(lens.origin + dvec2(lens.size.x - half - em(0.7f), half + em(0.4f)));
    const std::vector<AxisEnd> ends = axis_ends(lens, navigator.upright, center, half - radius - em(0.15f));

    ImGui::SetCursorScreenPos(center - ImVec2(half, half));
    const bool was_released = ImGui::InvisibleButton("axes", ImVec2(half, half) * 2);
    const ImGuiIO& io = ImGui::GetIO();
    const bool was_dragged = io.MouseDragMaxDistanceSqr[0] > io.MouseDragThreshold * io.MouseDragThreshold;
    const bool is_orbiting = ImGui::IsItemActive() && was_dragged;
    const AxisEnd* pointed = nullptr;
    for (const AxisEnd& end : ends) {
        const bool is_near = glm::distance(to_glm(end.place), to_glm(io.MousePos)) <= radius + 2;
        if (is_near && ImGui::IsItemHovered() && !is_orbiting) pointed = &end;
    }
    const bool is_lit = ImGui::IsItemHovered() || is_orbiting;
    ImGui::GetWindowDrawList()->AddCircleFilled(center, half, IM_COL32(20, 21, 25, is_lit ? 170 : 90));
    for (const AxisEnd& end : ends) draw_axis_end(end, center, radius, &end == pointed);
    if (pointed) explain(pointed->view->name);
    if (is_orbiting) navigator.orbit(to_glm(io.MouseDelta) * 2.0);
    // The end that faces the eye hides the opposite one, so a click on it turns the view around.
    if (pointed && was_released && !was_dragged) {
        navigator.look_from(pointed->view->axis *
                            (lens.is_orthographic() && pointed->nearness > 0.999999 ? -1.0 : 1.0));
    }

    const float width = em(6.4f);
    ImGui::SetCursorScreenPos(center + ImVec2(-width / 2, half + em(0.25f)));
    ImGui::PushStyleColor(ImGuiCol_Button, colors::backdrop);
    if (ImGui::Button((name_of_view(lens, navigator.upright) + "###projection").c_str(), {width, 0}))
        navigator.toggle_projection();
    ImGui::PopStyleColor();
    explain("Switch between a perspective and an orthographic view (Keypad 5)");
}

}  // namespace oriel::editor

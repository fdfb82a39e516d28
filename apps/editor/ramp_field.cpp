#include "editor/ramp_field.h"

#include <glm/gtc/color_space.hpp>

#include "editor/fields.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

struct RampStop {
    double at = 0;
    dvec4 color{1};
    bool has_alpha = false;
};

struct EditedRamp {
    static constexpr std::size_t max_stops = 32;

    std::vector<RampStop> stops;
    std::string interpolation;

    std::vector<RampStop> sorted_stops() const {
        std::vector<RampStop> sorted = stops;
        std::ranges::stable_sort(sorted, {}, &RampStop::at);
        return sorted;
    }

    dvec4 color_at(const std::vector<RampStop>& sorted, double value) const {
        const auto next = std::ranges::upper_bound(sorted, value, {}, &RampStop::at);
        if (next == sorted.begin()) return next->color;
        const RampStop& last = *std::prev(next);
        if (next == sorted.end() || interpolation == "constant") return last.color;
        const double share = (value - last.at) / (next->at - last.at);
        return glm::mix(last.color, next->color, interpolation == "smooth" ? glm::smoothstep(0.0, 1.0, share) : share);
    }
};

/// Stops that are not well formed are left out. The graph's error names them.
EditedRamp ramp_of(const Json& node) {
    const Json& interpolation = value_at(node, "/interpolation");
    EditedRamp ramp{.interpolation = interpolation.is_string() ? interpolation.get<std::string>() : "linear"};
    for (const Json& entry : value_at(node, "/stops")) {
        const Json& color = value_at(entry, "/color");
        if (!value_at(entry, "/at").is_number() || color.empty() || color.size() > 4) continue;
        if (color.is_object() || !std::ranges::all_of(color, &Json::is_number)) continue;
        RampStop stop{entry["at"], dvec4(dvec3(color.front().get<double>()), 1), color.size() == 4};
        for (int i = 1; i < std::ssize(color); ++i) stop.color[i] = color[i];
        ramp.stops.push_back(stop);
    }
    if (ramp.stops.empty()) ramp.stops = {{0, {0, 0, 0, 1}}, {1, dvec4(1)}};
    return ramp;
}

Json color_json(const RampStop& stop) {
    Json color = json_of(dvec3(stop.color));
    if (stop.has_alpha) color.push_back(stop.color.a);
    return color;
}

ImU32 swatch_of(const dvec4& linear) {
    const glm::vec3 color = glm::convertLinearToSRGB(glm::vec3(linear));
    return ImColor(color.r, color.g, color.b);
}

/// The bar spans 0 to 1, or further if a stop lies outside that.
bool edit_gradient(EditedRamp& ramp, int& chosen) {
    const auto [lowest, highest] = std::ranges::minmax(ramp.stops, {}, &RampStop::at);
    const double low = std::min(lowest.at, 0.0);
    const double span = std::max(highest.at, 1.0) - low;
    const float marker = em(0.35f);
    const ImVec2 start = ImGui::GetCursorScreenPos() + ImVec2(marker, 0);
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x - 2 * marker, 1.f), em(1.5f));
    const auto x_of = [&](double at) { return start.x + float((at - low) / span) * size.x; };
    ImGui::InvisibleButton("gradient", size + ImVec2(2 * marker, 2.5f * marker));
    if (!ImGui::IsItemActive()) explain("Drag a stop, or click between them to add one");

    const float pointer = ImGui::GetMousePos().x;
    const double at = std::round((low + span * std::clamp((pointer - start.x) / size.x, 0.f, 1.f)) * 1e3) / 1e3;
    bool changed = false;
    if (ImGui::IsItemActivated()) {
        const auto nearest = std::ranges::min_element(
            ramp.stops, {}, [&](const RampStop& stop) { return std::abs(x_of(stop.at) - pointer); });
        chosen = int(nearest - ramp.stops.begin());
        changed = std::abs(x_of(nearest->at) - pointer) > 1.5f * marker && ramp.stops.size() < EditedRamp::max_stops;
        if (changed) {
            chosen = int(ramp.stops.size());
            ramp.stops.push_back(
                {at, glm::round(ramp.color_at(ramp.sorted_stops(), at) * 1e4) / 1e4, nearest->has_alpha});
        }
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) &&
               ImGui::GetIO().MouseDelta.x != 0) {
        changed = std::exchange(ramp.stops[chosen].at, at) != at;
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<RampStop> sorted = ramp.sorted_stops();
    for (int x = 0; x < int(size.x); ++x) {
        const ImVec2 column = start + ImVec2(float(x), 0);
        list.AddRectFilled(column, column + ImVec2(1, size.y),
                           swatch_of(ramp.color_at(sorted, low + span * (x + 0.5) / size.x)));
    }
    for (int i = 0; i < std::ssize(ramp.stops); ++i) {
        const ImVec2 center(x_of(ramp.stops[i].at), start.y + size.y + marker);
        list.AddCircleFilled(center, marker * 1.3f, i == chosen ? colors::selected : colors::dim_text);
        list.AddCircleFilled(center, marker * 0.9f, swatch_of(ramp.stops[i].color));
    }
    return changed;
}

bool ramp_row(const char* title, const char* help, const char* schema, Json& value) {
    ImGui::PushID(title);
    field_label(title, help);
    const bool changed = edit_value(Json::parse(schema), value);
    ImGui::PopID();
    return changed;
}

}  // namespace

bool edit_ramp(Json& node) {
    EditedRamp ramp = ramp_of(node);
    int& stored = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("chosen stop"));
    int chosen = std::min(stored, int(ramp.stops.size()) - 1);
    bool changed = edit_gradient(ramp, chosen);
    stored = chosen;

    RampStop& stop = ramp.stops[chosen];
    Json at = stop.at;
    Json color = color_json(stop);
    Json interpolation = ramp.interpolation;
    changed |= ramp_row("At", "The value at which the ramp has this colour",
                        R"({"type": "number", "minimum": -1e9, "maximum": 1e9})", at);
    changed |= ramp_row(
        "Color", "The chosen stop's colour",
        R"({"type": "array", "x-unit": "linear RGB", "items": {"type": "number", "minimum": 0, "maximum": 1e9}})",
        color);
    changed |= ramp_row("Between", "How one stop's colour turns into the next",
                        R"({"enum": ["linear", "smooth", "constant"]})", interpolation);
    stop.at = at;
    for (int i = 0; i < std::ssize(color); ++i) stop.color[i] = color[i];
    if (ramp.stops.size() > 1 && ImGui::Button("Remove the stop")) {
        ramp.stops.erase(ramp.stops.begin() + chosen);
        changed = true;
    }
    if (!changed) return false;
    node["interpolation"] = interpolation;
    Json& stops = node["stops"] = Json::array();
    for (const RampStop& each : ramp.stops) stops.push_back({{"at", each.at}, {"color", color_json(each)}});
    return true;
}

}  // namespace oriel::editor

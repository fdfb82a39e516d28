#include "editor/timeline.h"

#include <imgui_internal.h>

#include "editor/fields.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

/// The times at the two ends of the rows. There is room after the last key for more.
std::pair<double, double> span_of_keys(const Json& tracks) {
    double first = 0;
    double last = 4;
    for (const Json& track : tracks) {
        for (const Json& key : value_at(track, "/keys")) {
            first = std::min(first, key.value("time", 0.0));
            last = std::max(last, key.value("time", 0.0));
        }
    }
    return {first, last + (last - first) / 4};
}

void draw_track(Document& document, const Json& track, double first, double last) {
    const float radius = em(0.3f);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 3 * radius), ImGui::GetFrameHeight());
    const double pixels_per_second = (size.x - 2 * radius) / (last - first);
    const auto x_of = [&](double seconds) { return start.x + radius + float((seconds - first) * pixels_per_second); };
    ImGui::InvisibleButton("keys", size);
    if (ImGui::IsItemActive()) {
        const float pointer = ImGui::GetMousePos().x;
        double seconds = snapped(std::clamp(first + (pointer - x_of(first)) / pixels_per_second, first, last), 0.05);
        for (const Json& key : value_at(track, "/keys")) {
            if (std::abs(x_of(key.value("time", 0.0)) - pointer) < radius) seconds = key.value("time", 0.0);
        }
        document.set_seconds(seconds);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(start, start + size, colors::canvas, 3);
    const float now = x_of(std::clamp(document.seconds(), first, last));
    list.AddLine({now, start.y}, {now, start.y + size.y}, colors::selected, 2.f);
    for (const Json& key : value_at(track, "/keys")) {
        const double seconds = key.value("time", 0.0);
        list.AddNgonFilled({x_of(seconds), start.y + size.y / 2}, radius,
                           seconds == document.seconds() ? colors::selected : colors::text, 4);
    }
}

}  // namespace

void draw_timeline(Document& document, const Json& tracks) {
    if (tracks.empty()) return;
    ImGui::SeparatorText("Keys");
    const auto [first, last] = span_of_keys(tracks);
    for (int i = 0; i < std::ssize(tracks); ++i) {
        ImGui::PushID(i);
        std::string title = title_of(tracks[i].value("property", "position"));
        std::ranges::replace(title, '.', ' ');
        if (tracks[i].contains("node")) title += " of " + tracks[i].value("node", "");
        field_label(title, "Click or drag beside this to move the clock. Then change the value to set a key");
        draw_track(document, tracks[i], first, last);
        ImGui::PopID();
    }
    ImGui::Separator();
}

}  // namespace oriel::editor

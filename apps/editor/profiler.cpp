#include "editor/profiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "editor/theme.h"

namespace oriel::editor {
namespace {

std::string count_text(std::uint64_t count) {
    std::string digits = std::to_string(count);
    for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(place, ",");
    return digits;
}

std::string bytes_text(std::uint64_t bytes) {
    return fmt::format("{:.1f} MiB", double(bytes) / (1 << 20));
}
std::string time_text(double milliseconds) {
    return fmt::format("{:.2f} ms", milliseconds);
}

void draw_figures(const char* title, std::initializer_list<std::pair<const char*, std::string>> figures) {
    ImGui::TableNextColumn();
    ImGui::SeparatorText(title);
    for (const auto& [name, value] : figures) {
        ImGui::TextDisabled("%s", name);
        ImGui::SameLine();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                             ImGui::CalcTextSize(value.c_str()).x);
        ImGui::TextUnformatted(value.c_str());
    }
}

void draw_bar(const std::string& name, double milliseconds, double whole) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(start, start + ImVec2(width * float(milliseconds / std::max(whole, 1e-9)), em(1)),
                       colors::accent, 2);
    const std::string time = time_text(milliseconds);
    list.AddText({start.x + width - ImGui::CalcTextSize(time.c_str()).x, start.y}, colors::text, time.c_str());
    ImGui::TextUnformatted(name.c_str());
}

void draw_passes(std::vector<PassTime> passes) {
    ImGui::TableNextColumn();
    ImGui::SeparatorText("Passes, longest first");
    std::ranges::stable_sort(passes, std::greater(), &PassTime::gpu_ms);
    ImGui::BeginChild("passes");
    for (const PassTime& pass : passes) {
        draw_bar(pass.name, pass.gpu_ms, passes.front().gpu_ms);
        explain("In the stage " + pass.stage);
    }
    ImGui::EndChild();
}

}  // namespace

void Profiler::draw(const Document& document, const Statistics& frame, Size size) {
    if (!document.history().is_open() && std::exchange(revision_, document.revision()) != document.revision()) {
        summary_ = document.scene().summary();
    }
    ImGui::PushStyleVarX(ImGuiStyleVar_CellPadding, em(0.5f));
    const bool is_shown = ImGui::BeginTable("profile", 3, ImGuiTableFlags_SizingStretchSame);
    if (is_shown) {
        draw_passes(frame.passes);
        draw_figures("Frame", {{"Size", fmt::format("{} × {}", size.width, size.height)},
                               {"Device", time_text(frame.gpu_ms)},
                               {"Host", time_text(frame.cpu_ms)},
                               {"Memory", bytes_text(frame.gpu_memory_bytes)},
                               {"Triangles drawn", count_text(frame.triangles_rasterized)},
                               {"Dispatches", count_text(frame.dispatches)},
                               {"Still streaming", count_text(frame.streaming)},
                               {"Rasterizer", frame.raster_mode}});
        draw_figures("Scene", {{"Entities", count_text(document.scene().entity_count())},
                               {"Instances", count_text(summary_.instances)},
                               {"Triangles", count_text(summary_.triangles)},
                               {"Materials", count_text(summary_.materials)},
                               {"Lights", count_text(summary_.lights)},
                               {"Geometry", bytes_text(summary_.geometry_bytes)},
                               {"Textures", bytes_text(summary_.texture_bytes)}});
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

}  // namespace oriel::editor

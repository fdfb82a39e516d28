// The editor's toolbar and status bar, and what they open.
#include <fmt/format.h>
#include <imgui_internal.h>

#include "editor/editor.h"
#include "editor/fields.h"

namespace oriel::editor {
namespace {

ImU32 color_of(Messages::Level level) {
    return level == Messages::Level::error     ? colors::error
           : level == Messages::Level::warning ? colors::warning
                                               : colors::dim_text;
}

void draw_job(Loading& loading, float width) {
    const auto [stage, fraction] = loading.progress();
    const std::string text = loading.is_cancelled() ? "Stopping" : stage.empty() ? "Loading " + loading.title() : stage;
    ImGui::ProgressBar(stage.empty() ? -float(ImGui::GetTime()) : float(fraction), {width, 0}, text.c_str());
    ImGui::SameLine();
    if (ImGui::Button("Cancel")) loading.cancel();
}

}  // namespace

void Editor::draw_toolbar() {
    Gizmo& gizmo = viewport_.gizmo;
    constexpr const char* tools[][2] = {
        {"Move", "W"}, {"Rotate", "E"}, {"Scale", "R"}, {"Select", "Drag a box around things (Q)"}};
    for (const int i : {3, 0, 1, 2}) {
        if (toggle_button(tools[i][0], !viewport_.uses_brush && gizmo.mode == Gizmo::Mode(i), tools[i][1]))
            choose_tool(Gizmo::Mode(i));
        ImGui::SameLine(0, 2);
    }
    if (toggle_button("Brush", viewport_.uses_brush, "Sculpt a terrain, or paint it or a mesh (B)"))
        viewport_.uses_brush = true;
    ImGui::SameLine(0, em(1));
    if (toggle_button("Local", gizmo.is_local, "Use the entity's own axes (X)")) gizmo.is_local = !gizmo.is_local;
    ImGui::SameLine(0, 2);
    if (toggle_button("Snap", gizmo.snaps, "Go in steps. Holding Ctrl reverses this")) gizmo.snaps = !gizmo.snaps;
    ImGui::SameLine(0, 2);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, IM_COL32(38, 39, 43, 255));
    const std::pair<double*, const char*> steps[] = {{&gizmo.step_metres, "%.4g m"},
                                                     {&gizmo.step_degrees, "%.4g°"},
                                                     {&gizmo.step_scale, "× %.4g"},
                                                     {&gizmo.step_metres, "%.4g m"}};
    ImGui::SetNextItemWidth(em(4));
    drag_numbers(steps[int(gizmo.mode)].first, 1, 0, 1e-4, 1e4, steps[int(gizmo.mode)].second);
    explain("The step to snap to");
    ImGui::SameLine(0, 2);
    if (toggle_button("Grid", viewport_.shows_grid, "Show the grid (Shift+G)"))
        viewport_.shows_grid = !viewport_.shows_grid;

    ImGui::SameLine(0, em(1));
    if (toggle_button(workspace_.is_playing() ? "Stop" : "Play", workspace_.is_playing(),
                      "Run a copy of the scene (F5)")) {
        workspace_.later([this] { toggle_play(); });
    }
    if (workspace_.is_playing()) {
        ImGui::SameLine(0, 2);
        if (toggle_button("Pause", is_paused_, "Hold the clock (F6)")) is_paused_ = !is_paused_;
    }
    ImGui::SameLine(0, 2);
    ImGui::PushID("clock");
    ImGui::SetNextItemWidth(em(4.5f));
    if (double seconds = workspace_.document().seconds(); drag_numbers(&seconds, 1, 0.02, 0, 1e9, "%.2f s")) {
        workspace_.document().set_seconds(seconds);
    }
    ImGui::PopID();
    ImGui::PopStyleColor();
    explain("The scene's clock, for animation, water and particles. It is not saved");
}

void Editor::draw_status_bar() {
    const std::pair<Drawer, const char*> drawers[] = {{Drawer::assets, "Assets"},
                                                      {Drawer::graph, "Graph"},
                                                      {Drawer::profiler, "Profiler"},
                                                      {Drawer::messages, "Messages"}};
    for (const auto& [drawer, label] : drawers) {
        if (toggle_button(label, drawer_ == drawer, {})) drawer_ = drawer_ == drawer ? Drawer::closed : drawer;
        ImGui::SameLine(0, 2);
    }
    ImGui::SameLine(0, em(1));
    const Size size = preview_.size();
    const std::string cost = preview_.samples() > 0 ? fmt::format("{} samples", preview_.samples())
                                                    : fmt::format("{:.1f} ms", preview_.statistics().gpu_ms);
    const std::string frame = size.width == 0 ? "" : fmt::format("{} × {}   {}", size.width, size.height, cost);
    const ImVec2 start = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetStyle().FramePadding.y);
    const ImVec2 end = start + ImVec2(ImGui::GetContentRegionAvail().x - em(11), em(1));

    if (std::list<Workspace::Job>& jobs = workspace_.jobs(); !jobs.empty() && !jobs.front().replaces_document) {
        draw_job(jobs.front().loading, em(14));
    } else if (!workspace_.messages.all().empty()) {
        const Messages::Message& last = workspace_.messages.all().back();
        const std::string line = last.text.substr(0, last.text.find('\n'));
        if (ImGui::InvisibleButton("message", ImMax(end - start, {1, 1}))) drawer_ = Drawer::messages;
        explain(last.text);
        ImGui::PushStyleColor(ImGuiCol_Text, color_of(last.level));
        ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), start, end, end.x, line.c_str(),
                                  line.c_str() + line.size(), nullptr);
        ImGui::PopStyleColor();
    }
    ImGui::NewLine();
    ImGui::SetCursorScreenPos({end.x + em(11) - ImGui::CalcTextSize(frame.c_str()).x, start.y});
    ImGui::TextDisabled("%s", frame.c_str());
    explain("The last picture, drawn by " + engine_.device().name);
}

/// While a scene is loaded that will replace the document, that cannot be edited.
void Editor::draw_progress() {
    std::list<Workspace::Job>& jobs = workspace_.jobs();
    const auto job = std::ranges::find_if(jobs, &Workspace::Job::replaces_document);
    if (job == jobs.end()) return;
    if (!ImGui::IsPopupOpen("Opening")) ImGui::OpenPopup("Opening");
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    if (!ImGui::BeginPopupModal("Opening", nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove))
        return;
    ImGui::TextUnformatted(job->loading.title().c_str());
    draw_job(job->loading, em(22));
    ImGui::EndPopup();
}

void Editor::draw_messages() {
    const std::vector<Messages::Message>& all = workspace_.messages.all();
    if (all.empty()) wrapped_text("There are no messages.", colors::dim_text);
    for (auto message = all.rbegin(); message != all.rend(); ++message)
        wrapped_text(message->text, color_of(message->level));
}

}  // namespace oriel::editor

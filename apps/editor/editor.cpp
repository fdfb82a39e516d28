#include "editor/editor.h"

#include <imgui_internal.h>

namespace oriel::editor {
namespace {

/// A gap between two panels, which can be dragged. `growth` says along which axis, and which way, `size` grows.
void draw_splitter(const char* id, ImVec2 start, ImVec2 end, ImVec2 growth, float& size) {
    ImGui::SetCursorScreenPos(start);
    ImGui::InvisibleButton(id, ImMax(end - start, {1, 1}));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(growth.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    if (ImGui::IsItemActive()) size = std::clamp(size + ImDot(ImGui::GetIO().MouseDelta, growth) / em(1), 8.f, 60.f);
}

}  // namespace

Editor::Editor(Engine& engine, Workspace& workspace, Preview& preview)
    : engine_(engine),
      workspace_(workspace),
      preview_(preview),
      viewport_(workspace, preview),
      outliner_(workspace),
      inspector_(workspace.dialogs),
      settings_(workspace.dialogs),
      assets_(workspace, [this](const fs::path& file) { place_asset(workspace_, file, viewport_.spot_for_new()); }),
      graph_(workspace) {}

std::string Editor::title() const {
    const Document& document = workspace_.original();
    return (document.file().empty() ? "New scene" : document.file().filename().string()) +
           (document.is_modified() ? "*" : "") + (workspace_.is_playing() ? " (playing)" : "") + " - Oriel";
}

void Editor::drop(const fs::path& file) {
    workspace_.later([this, file, place = to_glm(ImGui::GetMousePos())] {
        const Spot spot = viewport_.spot_for_new(place);
        asset_kind(file) == AssetKind::scene ? workspace_.import(file, spot.position)
                                             : place_asset(workspace_, file, spot);
    });
}

bool Editor::advance() {
    // What was asked for after a click waits to learn what was clicked on.
    const bool happened = workspace_.advance([this] { return !preview_.is_picking(); });
    if (!is_mid_edit_) workspace_.document().commit();
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(last_advance_, now);
    if (Document& document = workspace_.document(); workspace_.is_playing() && !is_paused_) {
        document.set_seconds(document.seconds() + passed.count());
    }
    if (!happened && std::ranges::none_of(workspace_.jobs(), &Workspace::Job::replaces_document)) {
        workspace_.messages.attempt([this] { viewport_.update_preview(); });
    }
    return (drawer_ == Drawer::assets && assets_.thumbnails.advance(preview_, workspace_.options().loading)) ||
           happened;
}

void Editor::guarded(const std::function<void()>& draw) {
    ImGuiErrorRecoveryState state;
    ImGui::ErrorRecoveryStoreState(&state);
    if (!workspace_.messages.attempt(draw)) ImGui::ErrorRecoveryTryToRecoverState(&state);
}

void Editor::draw_panel(const char* name, ImVec2 start, ImVec2 end, const std::function<void()>& draw, bool is_bare) {
    ImGui::SetCursorScreenPos(start);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, is_bare ? 0 : IM_COL32(38, 39, 43, 255));
    const bool is_shown =
        ImGui::BeginChild(name, ImMax(end - start, {1, 1}), is_bare ? 0 : ImGuiChildFlags_AlwaysUseWindowPadding,
                          is_bare ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0);
    ImGui::PopStyleColor();
    if (is_shown) guarded(draw);
    ImGui::EndChild();
}

void Editor::draw_side() {
    Document& document = workspace_.document();
    if (viewport_.uses_brush) viewport_.brush.draw_options(document);
    if (toggle_button("Inspector", side_ == Side::inspector, "The selected entities")) side_ = Side::inspector;
    ImGui::SameLine();
    if (toggle_button("Settings", side_ == Side::settings, "The scene's sky, light and picture"))
        side_ = Side::settings;
    ImGui::PushID(int(side_));
    side_ == Side::inspector ? inspector_.draw(document) : settings_.draw(document);
    ImGui::PopID();
}

void Editor::draw_drawer() {
    if (drawer_ == Drawer::assets) assets_.draw();
    if (drawer_ == Drawer::graph) graph_.draw();
    if (drawer_ == Drawer::profiler) profiler_.draw(workspace_.document(), preview_.statistics(), preview_.size());
    if (drawer_ == Drawer::messages) draw_messages();
}

void Editor::draw_panels(const std::optional<ImTextureRef>& picture) {
    const ImVec2 screen = ImGui::GetMainViewport()->Size;
    const float gap = std::round(em(0.27f));
    const float bar = ImGui::GetFrameHeight();
    const float top = 2 * bar + 2 * gap;
    const float bottom = screen.y - bar - 2 * gap;
    const float left = std::round(std::min(em(outliner_width_), screen.x * 0.25f));
    const float right = std::round(screen.x - std::min(em(side_width_), screen.x * 0.4f));
    const float low =
        drawer_ == Drawer::closed ? bottom : std::round(bottom - std::min(em(drawer_height_), screen.y * 0.6f));

    draw_panel("toolbar", {2 * gap, bar + gap}, {screen.x - 2 * gap, top}, [this] { draw_toolbar(); }, true);
    // The side comes before what changes the selection, so that what was typed there goes to the entity that it showed.
    draw_panel("side", {right, top}, {screen.x, bottom}, [this] { draw_side(); });
    guarded([this] {
        inspector_.settle(workspace_.document());
        settings_.settle(workspace_.document());
    });
    draw_panel("outliner", {0, top}, {left, low}, [this] { outliner_.draw(); });
    draw_panel("view", {left + gap, top}, {right - gap, low}, [&] { viewport_.draw(picture); }, true);
    if (drawer_ != Drawer::closed) {
        draw_panel("drawer", {0, low + gap}, {right - gap, bottom}, [this] { draw_drawer(); });
        draw_splitter("drawer edge", {0, low}, {right - gap, low + gap}, {0, -1}, drawer_height_);
    }
    draw_panel("status", {2 * gap, bottom + gap}, {screen.x - 2 * gap, screen.y}, [this] { draw_status_bar(); }, true);
    draw_splitter("outliner edge", {left, top}, {left + gap, low}, {1, 0}, outliner_width_);
    draw_splitter("side edge", {right - gap, top}, {right, bottom}, {-1, 0}, side_width_);
    viewport_.inspection.times_passes = drawer_ == Drawer::profiler;
}

void Editor::draw(const std::optional<ImTextureRef>& picture) {
    const std::vector<Command> all = commands();
    const bool takes_keys = !viewport_.is_dragging() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    const Command* command = takes_keys ? pressed_command(all) : nullptr;
    if (command) ImGui::ClearActiveID();

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetMainViewport()->Size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("editor", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(3);
    if (ImGui::BeginMenuBar()) {
        if (const Command* clicked = draw_menus(all)) command = clicked;
        ImGui::EndMenuBar();
    }
    draw_panels(picture);
    guarded([this] {
        draw_progress();
        if (Workspace::Action answer = workspace_.dialogs.draw()) workspace_.later(std::move(answer));
    });
    ImGui::End();

    if (command) workspace_.later(command->run);
    is_mid_edit_ = ImGui::IsAnyItemActive();
}

}  // namespace oriel::editor

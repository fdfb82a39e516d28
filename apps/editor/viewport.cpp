#include "editor/viewport.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <utility>

#include "editor/asset_browser.h"
#include "editor/axis_widget.h"
#include "editor/extents.h"
#include "editor/guides.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

/// A frame after a long rest does not count the rest.
double frame_seconds() {
    return std::min(ImGui::GetIO().DeltaTime, 0.1f);
}

dvec3 flight_heading() {
    const auto axis = [](ImGuiKey more, ImGuiKey less) {
        return double(ImGui::IsKeyDown(more)) - ImGui::IsKeyDown(less);
    };
    const dvec3 heading(axis(ImGuiKey_D, ImGuiKey_A), axis(ImGuiKey_E, ImGuiKey_Q), axis(ImGuiKey_S, ImGuiKey_W));
    return heading * (ImGui::GetIO().KeyShift ? 4.0 : 1.0);
}

/// A nested scene is chosen as a whole. Once it or a part of it leads the selection, a click reaches its parts.
void choose(Selection& selection, std::optional<Entity> entity, bool extends) {
    if (entity && !entity->alive()) entity.reset();
    if (entity) {
        const Entity holder = outermost_holder(*entity);
        const std::optional<Entity> lead = selection.lead();
        const bool is_entered = lead && outermost_holder(*lead) == holder && (lead != holder || !extends);
        if (!is_entered) entity = holder;
    }
    if (!extends) selection.clear();
    if (entity) selection.toggle(*entity);
}

}  // namespace

Size Viewport::full_size() const {
    const glm::uvec2 size(glm::clamp(lens_.size * pixel_scale_, 1.0, double(Size::max_side)));
    return {size.x, size.y};
}

Camera Viewport::camera() {
    if (!navigator.viewpoint().is_orthographic) return navigator.camera();
    const Document& document = workspace_.document();
    if (bounds_.second != document.revision() && !document.history().is_open())
        bounds_ = {document.scene().bounds(), document.revision()};
    return navigator.camera(bounds_.first);
}

void Viewport::remember_viewpoint() {
    try {
        memory_.store();
    } catch (const std::exception& error) {
        workspace_.messages.add(Messages::Level::warning,
                                fmt::format("the viewpoint was not stored: {}", error.what()));
    }
}

void Viewport::follow_workspace() {
    const Scene& scene = workspace_.document().scene();
    const Size size = full_size();
    if (game_.has_value() != workspace_.is_playing() || (game_ && game_play_ != workspace_.play_count())) {
        if (game_) navigator = game_->navigator_before;
        game_.reset();
        if (workspace_.is_playing()) game_.emplace(UiInput(scene), navigator);
        if (game_ && !scene.camera_names().empty()) look_through(scene.default_camera(size));
        game_play_ = workspace_.play_count();
        needs_cut_ = true;
    }
    if (std::exchange(opened_count_, workspace_.opened_count()) != workspace_.opened_count()) {
        remember_viewpoint();
        look_through(scene.default_camera(size));
        navigator.go_to(memory_.open(workspace_.original().file(), navigator.viewpoint()));
        needs_cut_ = true;
    }
}

View Viewport::plain_view() {
    const Scene& scene = workspace_.document().scene();
    Settings settings = scene.settings();
    if (inspection.debug_view != "none") settings.set("debug.view", inspection.debug_view);
    if (inspection.freezes_culling) settings.set("culling.freeze", true);
    if (inspection.times_passes) settings.set("debug.time_passes", true);
    return {.scene = scene, .camera = camera(), .size = full_size(), .settings = settings};
}

void Viewport::update_preview() {
    Document& document = workspace_.document();
    if (!game_ && opened_count_ == workspace_.opened_count()) memory_.follow(document.file(), navigator.viewpoint());
    if (memory_.is_due()) remember_viewpoint();

    const Shown shown(document.revision(), document.selection.revision(), document.seconds(), navigator.viewpoint(),
                      to_glm(camera().position), lens_.size * pixel_scale_, inspection, uses_brush, shows_grid,
                      camera_preview.subject(document));
    if (std::exchange(shown_, shown) == shown) return;
    View view = plain_view();
    view.camera_cut = std::exchange(needs_cut_, false);
    if (!uses_brush) mark_selection(view, document);
    Preview::Additions additions{.needs_hud = workspace_.is_playing(),
                                 .inset = camera_preview.inset(document, view.size)};
    if (shows_grid && !workspace_.is_playing())
        additions.grid =
            grid_segments({view.camera, lens_.origin, lens_.size}, view.scene.up().z > 0 ? UpAxis::z : UpAxis::y);
    preview_.show(std::move(view), std::move(additions));
}

void Viewport::frame_selection() {
    if (const auto bounds = bounds_to_frame(workspace_.document()))
        navigator.frame(*bounds, lens_.size.x / lens_.size.y);
}

Spot Viewport::spot_for_new(const dvec2& place) {
    const bool is_pointed = lens_.contains(place);
    const dvec2 aim = is_pointed ? place : lens_.origin + lens_.size / 2.0;
    if (const std::optional<RayHit> hit = workspace_.document().scene().cast_ray(lens_.ray(aim))) {
        return {hit->position, hit->normal, is_pointed ? std::optional(hit->entity) : std::nullopt};
    }
    if (!is_pointed) return {plain(navigator.pivot())};
    // On the grid, unless that is near the horizon there.
    const dvec3 up = to_glm(workspace_.document().scene().up());
    const std::optional<dvec3> on_grid = lens_.on_plane(aim, dvec3(0), up);
    if (on_grid && std::abs(glm::dot(lens_.direction(aim), up)) > 0.05) return {plain(*on_grid)};
    return {plain(lens_.on_plane(aim, navigator.pivot(), lens_.forward()).value_or(navigator.pivot()))};
}

void Viewport::take_dropped_asset() {
    if (const std::optional<fs::path> file = accept_dragged_asset()) {
        workspace_.later([this, file, place = to_glm(ImGui::GetMousePos())] {
            place_asset(workspace_, *file, spot_for_new(place));
        });
    }
}

void Viewport::feed_game(const std::optional<dvec2>& pointer) {
    UiInput& input = game_->input;
    const Size size = preview_.size();
    if (size.width == 0) return;
    const dvec2 place = pointer ? (*pointer - lens_.origin) / lens_.size * dvec2(size.width, size.height) : dvec2(-1);
    input.move_pointer(lens_.camera, size, place.x, place.y);
    const std::pair<ImGuiKey, const char*> keys[] = {{ImGuiKey_Tab, ImGui::GetIO().KeyShift ? "back_tab" : "tab"},
                                                     {ImGuiKey_UpArrow, "up"},
                                                     {ImGuiKey_DownArrow, "down"},
                                                     {ImGuiKey_Enter, "enter"},
                                                     {ImGuiKey_Space, "space"}};
    for (const auto& [key, name] : keys) {
        if (!ImGui::GetIO().WantTextInput && !workspace_.dialogs.is_open() && ImGui::IsKeyPressed(key)) input.key(name);
    }
    for (const UiEvent& event : input.take_events()) {
        if (event.type == UiEventType::click)
            workspace_.messages.note(fmt::format("\"{}\" was clicked", event.element));
    }
}

Viewport::Drag Viewport::begin_drag(const dvec2& pointer) {
    const ImGuiIO& io = ImGui::GetIO();
    drag_start_ = pointer;
    if (io.MouseDown[ImGuiMouseButton_Right]) return Drag::fly;
    if (io.MouseDown[ImGuiMouseButton_Middle] || io.KeyAlt) return io.KeyShift ? Drag::pan : Drag::orbit;
    if (game_ && game_->input.press()) return Drag::game;
    if (uses_brush) return Drag::brush;
    if (handles.grab(workspace_.document(), lens_, pointer, io.KeyShift)) return Drag::handle;
    return gizmo.grab(workspace_.document(), lens_, pointer) ? Drag::gizmo : Drag::click;
}

void Viewport::continue_drag(const dvec2& pointer) {
    const ImGuiIO& io = ImGui::GetIO();
    Document& document = workspace_.document();
    const dvec2 moved = ImGui::IsItemActivated() ? dvec2(0) : to_glm(io.MouseDelta);
    if (drag_ == Drag::click && glm::distance(pointer, drag_start_) > io.MouseDragThreshold) {
        drag_ = io.KeyCtrl || gizmo.mode == Gizmo::Mode::select ? Drag::box : io.KeyShift ? Drag::pan : Drag::orbit;
    }
    const bool can_cancel = drag_ == Drag::gizmo || drag_ == Drag::handle || drag_ == Drag::brush || drag_ == Drag::box;
    if (can_cancel && ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        document.cancel();
        gizmo.release();
        handles.release();
        drag_ = Drag::spent;
    }
    const Drag drag = std::exchange(drag_, Drag::spent);  // as it stays if this throws
    if (drag == Drag::orbit) navigator.orbit(moved);
    if (drag == Drag::pan) navigator.pan(moved, lens_);
    if (drag == Drag::gizmo) gizmo.drag(document, lens_, pointer, io.KeyCtrl);
    if (drag == Drag::handle) {
        const double snapping = gizmo.snaps != io.KeyCtrl ? 1 : 0;
        handles.drag(document, lens_, pointer,
                     {.step_metres = gizmo.step_metres * snapping,
                      .step_degrees = gizmo.step_degrees * snapping,
                      .is_shifted = io.KeyShift});
    }
    if (drag == Drag::brush) brush.stroke(document, lens_, pointer, frame_seconds(), io.KeyShift);
    if (drag == Drag::fly) {
        navigator.look(moved * 0.6);
        navigator.change_speed(io.MouseWheel);
        navigator.fly(flight_heading(), frame_seconds());
    }
    drag_ = drag;
}

void Viewport::end_drag(const dvec2& pointer, const std::optional<Entity>& icon) {
    const Drag drag = std::exchange(drag_, Drag::none);
    gizmo.release();
    handles.release();
    brush.lift();
    if (drag == Drag::game && game_) game_->input.release();
    const bool extends = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift;
    if (drag == Drag::box) {
        Document& document = workspace_.document();
        if (!extends) document.selection.clear();
        for (const Entity& entity : entities_in_rectangle(document, lens_, drag_start_, pointer))
            document.selection.add(entity);
    }
    // A handle that is only clicked does not hide what lies behind it.
    if (drag != Drag::click && !(drag == Drag::gizmo && pointer == drag_start_)) return;
    const auto take = [this, extends](const std::optional<Entity>& entity) {
        choose(workspace_.document().selection, entity, extends);
    };
    workspace_.later(
        [=, this, camera = lens_.pixel_camera(pointer)] { icon ? take(icon) : preview_.pick(camera, take); });
}

void Viewport::draw_caption() {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::string text = game_ ? "Playing a copy: changes end with it.  " : "";
    if (preview_.size().width == 0 && preview_.is_drawing()) text += "Preparing the first picture...  ";
    if (inspection.debug_view != "none") text += "Showing " + title_of(inspection.debug_view) + ".  ";
    if (inspection.freezes_culling) text += "Culling is frozen.  ";
    if (game_) list.AddRect(on_screen(lens_.origin), on_screen(lens_.origin + lens_.size), colors::accent, 0, 4.f);
    if (text.empty()) return;
    const ImVec2 corner = on_screen(lens_.origin + dvec2(em(0.6f), lens_.size.y - em(2.2f)));
    list.AddRectFilled(corner, corner + ImGui::CalcTextSize(text.c_str()) + ImVec2(em(0.6f), em(0.6f)),
                       colors::backdrop, 4);
    list.AddText(corner + ImVec2(em(0.5f), em(0.3f)), colors::text, text.c_str());
}

void Viewport::draw_tools(const std::optional<dvec2>& hovering) {
    Document& document = workspace_.document();
    if (uses_brush) {
        if (hovering) brush.draw_ring(document, lens_, *hovering);
        return;
    }
    const std::optional<dvec2> idle = drag_ == Drag::none ? hovering : std::nullopt;
    const HandleTool::Shown shown = handles.shown(document, lens_);
    const std::optional<Handle> pointed = idle ? HandleTool::handle_at(shown, *idle) : std::nullopt;
    gizmo.draw(document, lens_, pointed ? std::nullopt : idle);
    handles.draw(shown, pointed);
    if (drag_ != Drag::box) return;
    const ImVec2 start = ImMin(on_screen(drag_start_), ImGui::GetMousePos());
    const ImVec2 end = ImMax(on_screen(drag_start_), ImGui::GetMousePos());
    ImGui::GetWindowDrawList()->AddRectFilled(start, end, ImGui::GetColorU32(colors::accent, 0.25f));
    ImGui::GetWindowDrawList()->AddRect(start, end, colors::text);
}

void Viewport::draw(const std::optional<ImTextureRef>& picture) {
    const ImGuiIO& io = ImGui::GetIO();
    lens_.origin = to_glm(ImGui::GetCursorScreenPos());
    lens_.size = glm::max(glm::floor(to_glm(ImGui::GetContentRegionAvail())), 1.0);
    pixel_scale_ = to_glm(io.DisplayFramebufferScale);
    follow_workspace();
    lens_.camera = camera();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (picture) list.AddImage(*picture, on_screen(lens_.origin), on_screen(lens_.origin + lens_.size));
    // Of items that overlap, the first takes the pointer. These two must also lie over the icons.
    Document& document = workspace_.document();
    ImDrawListSplitter layers;
    layers.Split(&list, 2);
    layers.SetCurrentChannel(&list, 1);
    if (!game_) draw_axis_widget(navigator, lens_);
    camera_preview.draw_frame(document, lens_, full_size());
    layers.SetCurrentChannel(&list, 0);
    ImGui::SetCursorScreenPos(on_screen(lens_.origin));
    ImGui::InvisibleButton("view", on_screen(lens_.size), ImGuiButtonFlags_MouseButtonMask_);
    take_dropped_asset();
    const dvec2 pointer = to_glm(io.MousePos);
    const std::optional<dvec2> hovering = ImGui::IsItemHovered() ? std::optional(pointer) : std::nullopt;

    const std::optional<Entity> icon =
        shows_icons && !game_ && !uses_brush ? icons_.draw(document, lens_, hovering) : std::nullopt;
    layers.Merge(&list);
    if (game_) feed_game(hovering);
    if (ImGui::IsItemActivated()) drag_ = begin_drag(pointer);
    if (drag_ != Drag::none && ImGui::IsMousePosValid()) continue_drag(pointer);
    if (drag_ != Drag::none && !ImGui::IsItemActive()) end_drag(pointer, icon);
    if (hovering && drag_ == Drag::none && io.MouseWheel != 0)
        navigator.zoom(io.MouseWheel, lens_, pointer, document.scene());

    lens_.camera = camera();
    draw_tools(hovering);
    draw_caption();
}

}  // namespace oriel::editor

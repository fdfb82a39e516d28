// What the editor's menus hold.
#include <fmt/format.h>

#include "editor/axis_widget.h"
#include "editor/commands.h"
#include "editor/editor.h"
#include "editor/presets.h"
#include "editor/splines.h"

namespace oriel::editor {
namespace {

constexpr ImGuiKeyChord control = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;

constexpr const char* pointer_help = R"(Click to select, and with Shift or Ctrl, to select more.
Drag with Ctrl, or with the Select tool, to select all that a box holds.
Drag to orbit, and with Shift, to pan. The middle button and Alt do so with any tool.
Turn the wheel to go toward the pointer.
Hold the right button to look around, and fly with W, A, S, D, Q and E. Shift is faster, and the wheel sets the speed.
While dragging a handle, Ctrl snaps and Escape takes it back.
Drag an asset into the view, or drop a file on the window.
Drag a number, or click it to type. Right-click a label to reset its field.)";

/// As a part of a command's path.
std::string step_name(std::string label) {
    std::ranges::replace(label, '/', ' ');
    std::ranges::replace(label, '#', ' ');
    return label;
}

/// An earlier screenshot cannot be replaced once the asset browser has read it.
fs::path unused_screenshot(const fs::path& folder) {
    fs::path file = folder / "screenshot.png";
    std::error_code unreadable;
    for (int number = 2; fs::exists(file, unreadable); ++number)
        file = folder / fmt::format("screenshot-{}.png", number);
    return file;
}

std::vector<std::string> joined(std::vector<std::string> first, const std::vector<std::string>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

void Editor::choose_tool(Gizmo::Mode mode) {
    viewport_.gizmo.mode = mode;
    viewport_.uses_brush = false;
}

void Editor::toggle_play() {
    workspace_.is_playing() ? workspace_.stop() : workspace_.play();
    is_paused_ = false;
}

void Editor::save_screenshot(const fs::path& file) {
    View view = viewport_.plain_view();
    if (engine_.device().is_cpu) view.settings->set("antialiasing.samples", 4);
    save(engine_.render_still(view, *view.settings).views.front(), Output::display, file);
    workspace_.messages.note("Saved " + file.string());
}

void Editor::add_file_commands(std::vector<Command>& all) {
    Workspace& work = workspace_;
    const auto open = [&work] {
        work.dialogs.choose_file({"Open a scene or a model", work.original().folder(),
                                  joined({".json"}, model_extensions()), false,
                                  [&work](const fs::path& file) { work.open(file); }});
    };
    const auto import = [this, &work] {
        work.dialogs.choose_file(
            {"Import a model, a scene, an image, a sky or a graph", work.original().folder(),
             joined(joined(model_extensions(), environment_extensions()), joined(image_extensions(), {".json"})), false,
             [this, &work](const fs::path& file) { place_asset(work, file, viewport_.spot_for_new()); }});
    };
    const auto screenshot = [this, &work] {
        work.dialogs.choose_file({"Save a screenshot",
                                  unused_screenshot(work.original().folder()),
                                  {".png"},
                                  true,
                                  [this](const fs::path& file) { save_screenshot(file); }});
    };
    all.insert(all.end(),
               {{"File/New", control | ImGuiKey_N, [&work] { work.after_closing([&work] { work.start_new(); }); }},
                {"File/Open...", control | ImGuiKey_O, [&work, open] { work.after_closing(open); }},
                {"File/Import...", control | ImGuiKey_I, import},
                {"File/-Save", control | ImGuiKey_S, [&work] { work.save(); }},
                {"File/Save as...", control | shift | ImGuiKey_S, [&work] { work.save_as(); }},
                {"File/Screenshot...", ImGuiKey_F12, screenshot},
                {"File/-Quit", control | ImGuiKey_Q, [&work] { work.quit(); }}});
}

void Editor::add_edit_commands(std::vector<Command>& all) {
    const auto on_document = [this](auto command) {
        return [this, command] { std::invoke(command, workspace_.document()); };
    };
    const Document& document = workspace_.document();
    const bool has_selection = document.selection.lead().has_value();
    const std::string undone = step_name(document.history().undo_label());
    const std::string redone = step_name(document.history().redo_label());
    const auto remove =
        graph_.has_focus() ? Workspace::Action([this] { graph_.delete_box(); }) : Workspace::Action([this] {
            if (!viewport_.handles.remove_chosen(workspace_.document())) delete_selection(workspace_.document());
        });
    const auto lay_splines = [this] {
        in_one_step(workspace_.document(), [this] { lay_splines_on_ground(workspace_.document()); });
    };
    const auto set_keys = [this] { key_selection(workspace_.document(), {"position", "rotation", "scale"}); };
    const auto copy = [this] {
        if (workspace_.document().selection.lead()) ImGui::SetClipboardText(workspace_.copy().c_str());
    };
    const auto cut = [this, copy] {
        if (graph_.has_focus()) return;
        copy();
        delete_selection(workspace_.document());
    };
    const auto paste = [this] {
        const char* text = ImGui::GetClipboardText();
        workspace_.paste(text ? text : "");
    };
    const auto place_at_view = [this] { move_to_camera(workspace_.document(), viewport_.plain_view().camera); };
    all.insert(
        all.end(),
        {{"Edit/Undo  " + undone, control | ImGuiKey_Z, on_document(&Document::undo), !undone.empty()},
         {"Edit/Redo  " + redone, control | shift | ImGuiKey_Z, on_document(&Document::redo), !redone.empty()},
         {"Edit/-Cut", control | ImGuiKey_X, cut, has_selection && !graph_.has_focus()},
         {"Edit/Copy", control | ImGuiKey_C, copy, has_selection},
         {"Edit/Paste", control | ImGuiKey_V, paste},
         {"Edit/-Rename", ImGuiKey_F2, [this] { outliner_.start_renaming(); }, has_selection},
         {"Edit/Duplicate", control | ImGuiKey_D, on_document(duplicate_selection), has_selection},
         {"Edit/Hide or show", ImGuiKey_H, on_document(hide_selection), has_selection},
         {"Edit/Move to the view", 0, place_at_view, has_selection},
         {"Edit/Set a key for the transform", ImGuiKey_K, set_keys, has_selection},
         {"Edit/Lay the spline on the ground", ImGuiKey_End, lay_splines,
          has_selection && document.selection.lead()->has_component("spline")},
         {"Edit/Delete", ImGuiKey_Delete, remove, has_selection},
         {"Edit/-Search", control | ImGuiKey_F, [this] { outliner_.start_searching(); }},
         {"Edit/Select all", control | ImGuiKey_A, on_document(select_all)},
         {"Edit/Select nothing", ImGuiKey_Escape, [this] { workspace_.document().selection.clear(); }, has_selection}});
    for (const Preset& preset : presets()) {
        const auto add = [this, &preset] {
            workspace_.insert(preset.name, preset.entity_json,
                              preset.is_at_origin ? Vec3() : viewport_.place_for_new());
        };
        all.push_back({fmt::format("Add/{}{}{}", preset.menu, *preset.menu ? "/" : "", title_of(preset.name)), 0, add});
    }
}

void Editor::add_view_commands(std::vector<Command>& all) {
    const auto add_switch = [&](const std::string& path, ImGuiKeyChord keys, bool& flag) {
        all.push_back({path, keys, [&flag] { flag = !flag; }, true, flag});
    };
    const auto look_through = [this] {
        const Document& document = workspace_.document();
        const std::optional<Entity> lead = document.selection.lead();
        viewport_.look_through(lead && lead->camera() ? *lead->camera()
                                                      : document.scene().default_camera(viewport_.plain_view().size));
    };
    all.push_back({"View/Frame the selection", ImGuiKey_F, [this] { viewport_.frame_selection(); }});
    all.push_back({"View/Go to the camera", ImGuiKey_Home, look_through});
    Navigator& navigator = viewport_.navigator;
    for (const AxisView& view : axis_views()) {
        all.push_back({std::string("View/Look from/") + view.name, view.keys, [&] { navigator.look_from(view.axis); }});
    }
    all.push_back({"View/Orthographic", ImGuiKey_Keypad5, [&] { navigator.toggle_projection(); }, true,
                   navigator.viewpoint().is_orthographic});
    add_switch("View/-Icons", ImGuiKey_I, viewport_.shows_icons);
    add_switch("View/Grid", shift | ImGuiKey_G, viewport_.shows_grid);
    add_switch("View/Camera preview", 0, viewport_.camera_preview.is_enabled);
    add_switch("View/Freeze culling", 0, viewport_.inspection.freezes_culling);
    std::string& shown = viewport_.inspection.debug_view;
    for (const std::string name : schema_at("/properties/settings/properties/debug/properties/view/enum")) {
        all.push_back({"View/Debug view/" + title_of(name), 0, [&shown, name] { shown = name; }, true, shown == name});
    }
    const auto add_drawer = [&](const std::string& path, ImGuiKeyChord keys, Drawer drawer) {
        all.push_back({path, keys, [this, drawer] { drawer_ = drawer_ == drawer ? Drawer::closed : drawer; }, true,
                       drawer_ == drawer});
    };
    add_drawer("View/-Assets", ImGuiKey_A, Drawer::assets);
    add_drawer("View/Material graph", ImGuiKey_G, Drawer::graph);
    add_drawer("View/Profiler", ImGuiKey_P, Drawer::profiler);
    add_drawer("View/Messages", ImGuiKey_M, Drawer::messages);
    all.push_back({"View/-Play", ImGuiKey_F5, [this] { toggle_play(); }, true, workspace_.is_playing()});
    add_switch("View/Pause", ImGuiKey_F6, is_paused_);
}

void Editor::add_tool_commands(std::vector<Command>& all) {
    const auto brush = [this](std::optional<BrushTool::Mode> mode) {
        return [this, mode] {
            viewport_.uses_brush = true;
            if (mode) viewport_.brush.set_mode(*mode);
        };
    };
    bool& is_local = viewport_.gizmo.is_local;
    all.insert(all.end(), {{"Tools/Select", ImGuiKey_Q, [this] { choose_tool(Gizmo::Mode::select); }},
                           {"Tools/Move", ImGuiKey_W, [this] { choose_tool(Gizmo::Mode::move); }},
                           {"Tools/Rotate", ImGuiKey_E, [this] { choose_tool(Gizmo::Mode::rotate); }},
                           {"Tools/Scale", ImGuiKey_R, [this] { choose_tool(Gizmo::Mode::scale); }},
                           {"Tools/Local axes", ImGuiKey_X, [&is_local] { is_local = !is_local; }, true, is_local},
                           {"Tools/-Brush", ImGuiKey_B, brush({})},
                           {"Tools/Raise", ImGuiKey_1, brush(BrushTool::Mode::raise)},
                           {"Tools/Smooth", ImGuiKey_2, brush(BrushTool::Mode::smooth)},
                           {"Tools/Flatten", ImGuiKey_3, brush(BrushTool::Mode::flatten)},
                           {"Tools/Paint", ImGuiKey_4, brush(BrushTool::Mode::paint)},
                           {"Tools/Paint texture", ImGuiKey_5, brush(BrushTool::Mode::texture)},
                           {"Tools/Smaller brush", ImGuiKey_LeftBracket, [this] { viewport_.brush.resize(0.8); }},
                           {"Tools/Larger brush", ImGuiKey_RightBracket, [this] { viewport_.brush.resize(1.25); }}});
}

std::vector<Command> Editor::commands() {
    std::vector<Command> all;
    add_file_commands(all);
    add_edit_commands(all);
    add_view_commands(all);
    add_tool_commands(all);
    all.push_back({"Help/The pointer", ImGuiKey_F1,
                   [this] { workspace_.dialogs.ask({"The pointer", pointer_help, {{"Close"}}}); }});
    return all;
}

}  // namespace oriel::editor

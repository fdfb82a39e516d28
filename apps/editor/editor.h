// The panels, and where they stand in the window.
#pragma once

#include "editor/asset_browser.h"
#include "editor/graph_panel.h"
#include "editor/inspector.h"
#include "editor/menus.h"
#include "editor/outliner.h"
#include "editor/profiler.h"
#include "editor/theme.h"
#include "editor/viewport.h"

namespace oriel::editor {

class Editor {
public:
    Editor(Engine& engine, Workspace& workspace, Preview& preview);

    /// Draws one frame of the interface.
    void draw(const std::optional<ImTextureRef>& picture);
    /// Between frames: runs what was asked for, and moves the clock. Returns whether the interface is out of date.
    bool advance();
    /// Call it before the program ends.
    void close() { viewport_.remember_viewpoint(); }
    void drop(const fs::path& file);
    std::string title() const;

private:
    enum class Drawer { closed, assets, graph, profiler, messages };
    enum class Side { inspector, settings };

    // In editor_commands.cpp.
    std::vector<Command> commands();
    void add_file_commands(std::vector<Command>& all);
    void add_edit_commands(std::vector<Command>& all);
    void add_view_commands(std::vector<Command>& all);
    void add_tool_commands(std::vector<Command>& all);
    void choose_tool(Gizmo::Mode mode);
    void toggle_play();
    void save_screenshot(const fs::path& file);

    // In editor_bars.cpp.
    void draw_toolbar();
    void draw_status_bar();
    void draw_progress();
    void draw_messages();

    void guarded(const std::function<void()>& draw);
    void draw_panel(const char* name, ImVec2 start, ImVec2 end, const std::function<void()>& draw,
                    bool is_bare = false);
    void draw_panels(const std::optional<ImTextureRef>& picture);
    void draw_side();
    void draw_drawer();

    Engine& engine_;
    Workspace& workspace_;
    Preview& preview_;
    Viewport viewport_;
    Outliner outliner_;
    Inspector inspector_;
    SettingsPanel settings_;
    AssetBrowser assets_;
    GraphPanel graph_;
    Profiler profiler_;

    Side side_ = Side::inspector;
    Drawer drawer_ = Drawer::closed;
    // The sizes of the panels, in heights of the font.
    float outliner_width_ = 15;
    float side_width_ = 23;
    float drawer_height_ = 18;

    bool is_paused_ = false;
    std::chrono::steady_clock::time_point last_advance_;
    bool is_mid_edit_ = false;
};

}  // namespace oriel::editor

// A material graph as boxes and wires.
#pragma once

#include <imgui.h>

#include <optional>

#include "editor/graph_text.h"
#include "editor/node_search.h"

namespace oriel::editor {

class GraphCanvas {
public:
    /// Fills the rest of the current window. Returns whether the user changed the graph, which `boxes` were made from.
    bool draw(Json& json, const std::vector<graph::Box>& boxes);
    void show_all() { wants_fit_ = true; }

    std::string selected;

private:
    /// A box, and perhaps one of its pins.
    struct Spot {
        const graph::Box* box = nullptr;
        const graph::Input* input = nullptr;
        bool is_output = false;
    };

    ImVec2 on_screen(const graph::Box& box, float x, float rows) const;
    ImVec2 output_pin(const graph::Box& box) const { return on_screen(box, graph::box_width, 0.5f); }
    ImVec2 input_pin(const graph::Box& box, std::size_t input) const { return on_screen(box, 0, float(input) + 1.5f); }
    void fit(const std::vector<graph::Box>& boxes, ImVec2 size);
    Spot spot_at(const std::vector<graph::Box>& boxes, ImVec2 place) const;
    void draw_box(const graph::Box& box) const;
    void draw_wire(ImVec2 from, ImVec2 to, ImU32 color) const;
    void draw_wires(const std::vector<graph::Box>& boxes) const;
    bool follow_pointer(Json& json, const std::vector<graph::Box>& boxes);
    void open_add_menu(const std::string& source);
    bool draw_add_menu(Json& json);

    ImVec2 corner_;  ///< The canvas's corner on the screen.
    ImVec2 shift_;   ///< From that corner to the layout's origin.
    float zoom_ = 1;
    bool wants_fit_ = true;
    std::string wire_source_;           ///< Of the wire that is being drawn, with its suffix.
    std::optional<ImVec2> grab_point_;  ///< In the selected box, while it is dragged.
    NodeSearch search_;
    ImVec2 menu_place_;
    std::string menu_source_;  ///< A wire that was let go over nothing, and that leads into the node which is added.
    bool is_new_wire_ = false;
};

}  // namespace oriel::editor

// The material graph of the selected entity: its canvas, and the fields of the box that is selected there.
#pragma once

#include "editor/form.h"
#include "editor/graph_canvas.h"
#include "editor/workspace.h"

namespace oriel::editor {

class GraphPanel {
public:
    explicit GraphPanel(Workspace& workspace) : workspace_(workspace), form_(workspace.dialogs) {}

    void draw();
    /// True if the last click was in this panel, so that Delete removes the selected box.
    bool has_focus() const;
    void delete_box();

private:
    bool choose_graph(const std::vector<MaterialGraph>& graphs);
    void offer_new_graph(const Entity& entity);
    void read();
    void write();
    bool draw_box_fields(const graph::Box& box);
    bool draw_input(const graph::Box& box, const graph::Input& input);
    bool draw_texture_fields(const std::string& node);

    Workspace& workspace_;
    Form form_;
    GraphCanvas canvas_;
    MaterialGraph graph_;
    std::string text_;
    Json json_;
    std::vector<graph::Box> boxes_;  ///< None if the text is not a graph.
    int focused_frame_ = -2;
};

}  // namespace oriel::editor

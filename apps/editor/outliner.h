// The tree of entities. A frame costs the same for any number of them, since only the rows in sight are touched.
#pragma once

#include "editor/workspace.h"

namespace oriel::editor {

class Outliner {
public:
    explicit Outliner(Workspace& workspace) : workspace_(workspace) {}

    void draw();
    /// Starts renaming the selection's lead entity.
    void start_renaming();
    void start_searching() { wants_search_ = true; }

private:
    void refresh(Document& document);
    void reveal(Document& document, const Entity& entity);
    void draw_row(Document& document, std::size_t line);
    void draw_name_field(const Entity& entity);
    void draw_row_menu();
    void click(Document& document, std::size_t line);
    void take_drop(const std::optional<Entity>& parent);

    Workspace& workspace_;
    std::string search_;
    std::set<Entity> unfolded_;
    std::vector<std::size_t> lines_;  ///< The rows of the document that are listed.
    std::uint64_t rows_revision_ = 0;
    std::optional<Entity> known_lead_;
    std::optional<std::size_t> line_to_show_;
    std::size_t anchor_line_ = 0;
    std::optional<Entity> renamed_;
    std::string new_name_;
    bool wants_name_field_ = false;
    bool wants_search_ = false;
};

}  // namespace oriel::editor

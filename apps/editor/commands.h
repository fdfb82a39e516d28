// What menus and keys do to a document. Each is one step to undo.
#pragma once

#include "editor/document.h"

namespace oriel::editor {

/// Makes all of an edit as one step, or if it throws, none of it.
void in_one_step(Document& document, const std::function<void()>& edit);

void duplicate_selection(Document& document);
void delete_selection(Document& document);
void reparent_selection(Document& document, const std::optional<Entity>& parent);
/// Hides it, or if its lead is hidden, shows it.
void hide_selection(Document& document);
void select_all(Document& document);
/// Gives its lead a camera's place and direction.
void move_to_camera(Document& document, const Camera& camera);
/// In the graph, and in every entity that gives it a value.
void rename_parameter(Document& document, const MaterialGraph& graph, const std::string& from, const std::string& to);

/// Of the selection with its descendants, or of the scene if nothing is selected.
std::optional<Bounds> bounds_to_frame(const Document& document);

}  // namespace oriel::editor

// What menus and keys do to a document. Each is one step to undo.
#pragma once

#include "editor/document.h"

namespace oriel::editor {

/// Makes all of an edit as one step, or if it throws, none of it.
void in_one_step(Document& document, const std::function<void()>& edit);

/// Adds copies of entities under unused names, and selects them. Only entities of the document can keep their parents.
void add_copies(Document& document, const std::vector<Entity>& originals, std::string_view label, bool keeps_parents);
void duplicate_selection(Document& document);
void delete_selection(Document& document);
void reparent_selection(Document& document, const std::optional<Entity>& parent);
/// Hides the selection, or shows it if its lead entity is hidden.
void hide_selection(Document& document);
void select_all(Document& document);
/// Gives the selection's lead entity a camera's position and direction.
void move_to_camera(Document& document, const Camera& camera);
/// Sets a key at the clock's time for each of these properties of the selected entities, with their present values.
void key_selection(Document& document, const std::vector<std::string>& properties);
/// Follows a terrain's layers and masks that an edit has renamed, in the scatters and splines that name them. The lists
/// are from `paint_names_of`. This joins the open step.
void follow_renamed_paint(Document& document, const std::vector<std::string>& before,
                          const std::vector<std::string>& after);
/// The same for an entity's name, which scatters and monitors may give, unless another entity still has it.
void follow_renamed_entity(Document& document, const std::string& before, const std::string& after);
/// Renames a parameter in the graph, and in every entity that gives it a value.
void rename_parameter(Document& document, const MaterialGraph& graph, const std::string& from, const std::string& to);

}  // namespace oriel::editor

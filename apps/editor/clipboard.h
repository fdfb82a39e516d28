// Entities on the clipboard, as the text of a scene file.
#pragma once

#include "editor/document.h"

namespace oriel::editor {

/// Entities that have been copied with their descendants. The roots keep their places in the world.
struct Copied {
    std::string text;
    /// The entities themselves, with what no text holds, such as a terrain's sculpting.
    Scene scene;
    bool may_lack_edits = false;  ///< The text cannot hold sculpting and paint.
};

Copied copy_selection(Document& document);

/// Turns pasted text into a scene file with only its entities. The text may be a scene file, a list of entities or
/// one entity. Throws if it is none of them.
std::string scene_of_pasted(std::string_view text);

}  // namespace oriel::editor

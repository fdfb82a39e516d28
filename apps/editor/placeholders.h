// Mending the entities that could not be loaded.
#pragma once

#include "editor/document.h"

namespace oriel::editor {

/// The file that keeps a placeholder from loading; nothing if no file of its own can be blamed.
std::optional<fs::path> broken_file(const Entity& placeholder);

/// Gives another file to every placeholder that names `broken`, in one step.
void relink(Document& document, const fs::path& broken, const fs::path& replacement);

}  // namespace oriel::editor

// The popup that finds something to add to a material graph.
#pragma once

#include "editor/json.h"

namespace oriel::editor {

class NodeSearch {
public:
    /// Draws the contents of the popup. Adds to the graph what the user chooses, and returns its name; else nothing.
    std::optional<std::string> draw(Json& json);

private:
    std::string sought_;
    int highlighted_ = 0;
};

}  // namespace oriel::editor

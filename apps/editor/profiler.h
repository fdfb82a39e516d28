// What the last frame cost, and what the scene holds.
#pragma once

#include "editor/document.h"

namespace oriel::editor {

class Profiler {
public:
    void draw(const Document& document, const Statistics& frame, Size size);

private:
    SceneSummary summary_;
    std::uint64_t revision_ = 0;
};

}  // namespace oriel::editor

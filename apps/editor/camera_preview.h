// What the selected camera sees, in a corner of the view.
#pragma once

#include "editor/document.h"
#include "editor/preview.h"

namespace oriel::editor {

class CameraPreview {
public:
    /// The entity whose picture is shown: the pinned camera, or else the selected one.
    std::optional<Entity> subject(const Document& document) const;
    /// Where the picture lies in a view of this size.
    std::optional<Preview::Inset> inset(const Document& document, Size view_size) const;
    /// Draws the frame around the picture, with the camera's name and the button that pins it.
    void draw_frame(const Document& document, const Lens& lens, Size view_size);

    bool is_enabled = true;

private:
    Entity pinned_;
    std::uint64_t pinned_document_ = 0;
};

}  // namespace oriel::editor

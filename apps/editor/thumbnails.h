// Small pictures of assets. They are loaded one at a time on another thread, and drawn while the view rests.
#pragma once

#include <imgui.h>

#include "editor/asset_files.h"
#include "editor/loading.h"
#include "editor/preview.h"

namespace oriel::editor {

class Thumbnails {
public:
    /// Draws an asset's picture into a square, and returns true. If there is none yet, this asks for it.
    bool draw(const Asset& asset, ImVec2 start, ImVec2 end);
    /// Forgets which assets were asked for. Call it before drawing those that are in sight.
    void begin_frame() { wanted_.reset(); }
    /// Between frames: moves the work on. Returns whether a picture has arrived.
    bool advance(Preview& preview, const SceneOptions& options);

private:
    struct Entry {
        std::optional<Pictures> picture;  ///< Until it is in the interface's texture atlas.
        ImFontAtlasRectId rectangle = ImFontAtlasRectId_Invalid;
        int last_frame = 0;
    };

    void make_room();

    /// An asset whose picture is on its way, or has failed, has an empty entry.
    std::map<Asset, Entry> entries_;
    std::optional<Asset> wanted_;
    Asset current_;
    std::optional<Loading> loading_;
    std::optional<View> view_;
    bool is_arriving_ = false;
};

}  // namespace oriel::editor

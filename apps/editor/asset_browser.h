// The panel that shows the models, scenes, images and graphs of the scene's folder.
#pragma once

#include <chrono>

#include "editor/thumbnails.h"
#include "editor/workspace.h"

namespace oriel::editor {

class AssetBrowser {
public:
    /// `place` is queued for an asset that is double-clicked.
    AssetBrowser(Workspace& workspace, std::function<void(const fs::path&)> place)
        : workspace_(workspace), place_(std::move(place)) {}

    void draw();

    Thumbnails thumbnails;

private:
    void refresh();
    void draw_bar();
    void draw_tile(const Asset& asset, ImVec2 size);

    Workspace& workspace_;
    std::function<void(const fs::path&)> place_;
    fs::path root_;
    fs::path folder_;
    std::string search_;
    std::optional<AssetKind> filter_;
    fs::path chosen_;

    AssetListing listing_;
    std::pair<fs::path, std::string> listed_;  ///< The folder and the search.
    std::chrono::steady_clock::time_point expires_at_;
};

/// Returns the file of the browser that has been dropped on the last item, if any.
std::optional<fs::path> accept_dragged_asset();

}  // namespace oriel::editor

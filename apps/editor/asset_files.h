// The files of a project that can be put into a scene.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace oriel::editor {

namespace fs = std::filesystem;

enum class AssetKind { folder, model, scene, image, sky, graph };

struct Asset {
    AssetKind kind = AssetKind::folder;
    fs::path file;
    fs::file_time_type time;

    auto operator<=>(const Asset&) const = default;
};

/// The kind of a file, by its extension, or for JSON, by its first keys. Nothing for any other file.
std::optional<AssetKind> asset_kind(const fs::path& file);

struct AssetListing {
    std::vector<Asset> assets;  ///< Folders first, and then by name.
    bool is_cut_short = false;  ///< There were too many files to look at.
};

/// Lists a folder, or with a text to search for, the files under it whose names hold that text. Hidden files, and the
/// folders that saves make, are left out.
AssetListing list_assets(const fs::path& folder, const std::string& search);

}  // namespace oriel::editor

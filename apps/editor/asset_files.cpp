#include "editor/asset_files.h"

#include <fstream>

#include "editor/json.h"
#include "editor/theme.h"
#include "editor/workspace.h"

namespace oriel::editor {
namespace {

/// Only the start of a file is read, since a scene file may be very large.
std::optional<AssetKind> kind_of_json(const fs::path& file) {
    constexpr std::size_t bytes_to_read = 1 << 14;
    std::string text(bytes_to_read, '\0');
    std::ifstream stream(file, std::ios::binary);
    text.resize(std::size_t(stream.read(text.data(), std::ssize(text)).gcount()));

    std::set<std::string> keys;
    const auto note_key = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth == 1 && event == Json::parse_event_t::key) keys.insert(parsed.get<std::string>());
        return depth == 0;
    };
    std::ignore = Json::parse(text, note_key, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    if (keys.contains("entities") || keys.contains("settings") || keys.contains("environment")) return AssetKind::scene;
    // A graph with a stage is for post-processing.
    const bool is_graph = keys.contains("outputs") || (keys.contains("nodes") && !keys.contains("asset"));
    return is_graph && !keys.contains("stage") ? std::optional(AssetKind::graph) : std::nullopt;
}

}  // namespace

std::optional<AssetKind> asset_kind(const fs::path& file) {
    const std::string extension = lower_extension(file);
    if (std::ranges::count(model_extensions(), extension) > 0) return AssetKind::model;
    if (std::ranges::count(environment_extensions(), extension) > 0) return AssetKind::sky;
    if (std::ranges::count(image_extensions(), extension) > 0) return AssetKind::image;
    std::error_code unreadable;
    return extension == ".json" && fs::is_regular_file(file, unreadable) ? kind_of_json(file) : std::nullopt;
}

AssetListing list_assets(const fs::path& folder, const std::string& search) {
    constexpr int max_entries = 20000;
    AssetListing listing;
    std::error_code error;
    int visited = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::end(entry); entry.increment(error)) {
        listing.is_cut_short = ++visited > max_entries;
        if (listing.is_cut_short) break;
        const std::string name = entry->path().filename().string();
        const bool is_hidden = name.starts_with('.') || name.ends_with(".assets");
        if (is_hidden || search.empty()) entry.disable_recursion_pending();
        if (is_hidden || !matches(name, search)) continue;
        std::error_code gone;
        const std::optional<AssetKind> kind = entry->is_directory(gone)      ? AssetKind::folder
                                              : entry->is_regular_file(gone) ? asset_kind(entry->path())
                                                                             : std::nullopt;
        if (kind) listing.assets.push_back({*kind, entry->path(), entry->last_write_time(gone)});
    }
    std::ranges::sort(listing.assets, {}, [](const Asset& asset) {
        return std::pair(asset.kind != AssetKind::folder, asset.file.filename());
    });
    return listing;
}

}  // namespace oriel::editor

#include "editor/thumbnails.h"

#include "editor/json.h"

namespace oriel::editor {
namespace {

constexpr Size thumbnail_size{96, 96};
constexpr std::size_t max_thumbnails = 400;

/// A scene may take minutes to load, whatever the size of its own file.
bool is_worth_drawing(const Asset& asset) {
    constexpr std::uintmax_t max_bytes = 64 << 20;
    std::error_code gone;
    return asset.kind != AssetKind::folder && asset.kind != AssetKind::scene &&
           fs::file_size(asset.file, gone) <= max_bytes;
}

Scene stage_for(const Asset& asset, SceneOptions options) {
    const std::string file = asset.file.string();
    Json scene = {{"settings",
                   {{"lighting", {{"mode", "direct"}}},
                    {"antialiasing", {{"samples", 4}}},
                    {"environment", {{"background", asset.kind == AssetKind::sky}}}}}};
    Json entities = Json::array();
    if (asset.kind == AssetKind::model) entities.push_back({{"model", file}});
    if (asset.kind == AssetKind::graph)
        entities.push_back({{"shape", {{"type", "sphere"}}}, {"material", {{"graph", file}}}});
    if (asset.kind == AssetKind::image) {
        entities.push_back({{"billboard", {{"texture", file}, {"size", 1}}}});
        entities.push_back({{"position", {0, 0, 1}}, {"camera", {{"type", "orthographic"}, {"height", 1}}}});
        scene["settings"]["tonemap"]["operator"] = "linear";
    }
    if (asset.kind == AssetKind::sky) {
        scene["environment"]["file"] = file;
        entities.push_back({{"camera", {{"fov", 100}}}});
        scene["settings"]["exposure"]["auto"] = true;
    }
    scene["entities"] = entities;
    options.levels_of_detail = false;
    options.cache_folder.clear();
    return Scene::parse(scene.dump(), {}, options);
}

}  // namespace

bool Thumbnails::draw(const Asset& asset, ImVec2 start, ImVec2 end) {
    const auto found = entries_.find(asset);
    if (found == entries_.end()) {
        if (!wanted_ && is_worth_drawing(asset)) wanted_ = asset;
        return false;
    }
    Entry& entry = found->second;
    entry.last_frame = ImGui::GetFrameCount();
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontAtlasRect rectangle;
    if (const std::optional<Pictures> picture = std::exchange(entry.picture, std::nullopt)) {
        const std::size_t row_bytes = 4 * std::size_t{picture->size.width};
        entry.rectangle = atlas.AddCustomRect(int(picture->size.width), int(picture->size.height), &rectangle);
        for (int y = 0; entry.rectangle != ImFontAtlasRectId_Invalid && y < rectangle.h; ++y) {
            std::memcpy(atlas.TexData->GetPixelsAt(rectangle.x, rectangle.y + y), &picture->display[y * row_bytes],
                        row_bytes);
        }
        atlas.TexPixelsUseColors = true;
    }
    if (!atlas.GetCustomRect(entry.rectangle, &rectangle)) return false;
    ImGui::GetWindowDrawList()->AddImage(atlas.TexRef, start, end, rectangle.uv0, rectangle.uv1);
    return true;
}

void Thumbnails::make_room() {
    if (entries_.size() < max_thumbnails) return;
    const auto oldest =
        std::ranges::min_element(entries_, {}, [](const auto& entry) { return entry.second.last_frame; });
    if (oldest->second.rectangle != ImFontAtlasRectId_Invalid)
        ImGui::GetIO().Fonts->RemoveCustomRect(oldest->second.rectangle);
    entries_.erase(oldest);
}

bool Thumbnails::advance(Preview& preview, const SceneOptions& options) {
    if (is_arriving_) {
        if (preview.is_drawing_aside()) return false;
        is_arriving_ = false;
        entries_[current_].picture = preview.take_aside();
        return true;
    }
    try {
        if (view_ && !preview.is_drawing()) {
            is_arriving_ = true;
            preview.draw_aside(*std::exchange(view_, std::nullopt));
        } else if (loading_ && loading_->is_done()) {
            const Scene scene = loading_->take();
            loading_.reset();
            view_ = {.scene = scene,
                     .camera = scene.default_camera(thumbnail_size),
                     .size = thumbnail_size,
                     .settings = scene.settings()};
        }
    } catch (const std::exception&) {
        // The asset keeps its icon. Placing it tells the user what is wrong with it.
        loading_.reset();
        return true;
    }
    if (!wanted_ || loading_ || view_ || is_arriving_) return false;
    make_room();
    current_ = *std::exchange(wanted_, std::nullopt);
    entries_[current_].last_frame = ImGui::GetFrameCount();
    loading_.emplace(
        "thumbnail", [asset = current_](SceneOptions own) { return stage_for(asset, std::move(own)); }, options);
    return false;
}

}  // namespace oriel::editor

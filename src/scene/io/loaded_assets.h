#pragma once

#include "scene/assets/graph_asset.h"

namespace oriel::scene {

class Landform;

/// Assets by the names that a scene file gives them, so that a loader reads each once.
struct LoadedAssets {
    struct Material {
        MaterialComponent entry;
        bool alpha_blended = false;
        std::shared_ptr<const MaterialAsset> asset;
    };

    explicit LoadedAssets(const std::filesystem::path& confine_to)
        : textures(std::make_shared<TextureFiles>(confine_to)) {}

    explicit LoadedAssets(std::shared_ptr<TextureFiles> shared) : textures(std::move(shared)) {}

    // These return the place for an asset, which is null until the caller has set it.
    std::shared_ptr<const ModelAsset>& model(const std::filesystem::path& file) {
        return models_[file.lexically_normal()];
    }
    std::shared_ptr<GraphAsset>& graph(const std::filesystem::path& file, const std::filesystem::path& folder) {
        return graphs_[{file.lexically_normal(), (folder / "").lexically_normal()}];
    }

    std::shared_ptr<TextureFiles> textures;
    std::map<std::string, std::shared_ptr<const Landform>> edited_terrains;  // by the made-up name of their edits
    std::vector<Material> materials;                                         // those of an entity that is being updated

private:
    std::map<std::filesystem::path, std::shared_ptr<const ModelAsset>> models_;
    std::map<std::pair<std::filesystem::path, std::filesystem::path>, std::shared_ptr<GraphAsset>> graphs_;
};

}  // namespace oriel::scene

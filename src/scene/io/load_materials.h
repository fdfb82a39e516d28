#pragma once

#include "base/error.h"
#include "scene/io/loaded_assets.h"

namespace oriel::scene {

/// Makes the materials of one scene file. Each graph and image is loaded once.
class MaterialLoader {
public:
    using ModelLoader = std::function<std::shared_ptr<const ModelAsset>(const std::filesystem::path&)>;

    MaterialLoader(std::filesystem::path folder, LoadedAssets& loaded, ModelLoader model_at)
        : folder_(std::move(folder)), loaded_(loaded), model_at_(std::move(model_at)) {}

    /// With `alpha_blended`, the base colour texture's alpha is used for blending whatever the entry says. Errors begin
    /// with `place`.
    std::shared_ptr<const MaterialAsset> load(const MaterialComponent& entry, const std::string& place,
                                              bool alpha_blended = false);

    /// Returns a material with some of its keys changed.
    std::shared_ptr<const MaterialAsset> load_changed(const MaterialData& original, const MaterialOverride& keys,
                                                      const std::string& place);

private:
    std::filesystem::path find(const std::string& reference) const {
        return resolve(folder_, reference, loaded_.textures->confine_to());
    }
    std::shared_ptr<const TextureAsset> load_texture(const TextureKey& key, const std::string& place);
    std::shared_ptr<const MaterialAsset> from_keys(MaterialComponent entry, const std::string& place,
                                                   bool alpha_blended);
    std::shared_ptr<const MaterialAsset> from_model(const MaterialComponent& entry, const std::string& place);
    std::shared_ptr<const MaterialAsset> from_graph(const MaterialComponent& entry, const std::string& place);

    std::filesystem::path folder_;
    LoadedAssets& loaded_;
    ModelLoader model_at_;
};

}  // namespace oriel::scene

#pragma once

#include "asset/file.h"
#include "scene/assets.h"

namespace oriel::scene {

/// Such files belong to some saved scene, and may go when that does.
inline bool is_saved_asset(const std::filesystem::path& file) {
    return file.parent_path().extension() == ".assets";
}

/// How a scene that is being saved names other files, and those that must be written beside it.
class SavedFiles {
public:
    explicit SavedFiles(const std::filesystem::path& scene)
        : scene_(scene),
          folder_(std::filesystem::absolute(scene).parent_path()),
          asset_folder_(scene.stem().string() + ".assets") {}

    std::string refer_to(const std::filesystem::path& file) const;

    /// Named by its content, so that it never replaces what the scene's last version needs.
    std::string add(Bytes bytes, std::string_view extension);

    /// Its file, or else a baked copy.
    std::string model(const ModelAsset& asset);

    /// As keys where they can say it all, and otherwise baked. Errors name `user`.
    MaterialComponent material(const MaterialAsset& asset, const std::string& user, bool on_decal = false);

    /// Writes all that was added.
    void write() const;

private:
    std::optional<MaterialComponent> as_keys(const MaterialAsset& asset, bool on_decal) const;
    MaterialComponent as_graph(GraphInstance instance);
    MaterialComponent as_model(MaterialData material);

    std::filesystem::path scene_;
    std::filesystem::path folder_;
    std::string asset_folder_;
    std::map<std::string, Bytes> added_;
    std::map<const ModelAsset*, std::string> models_;
    std::map<const TextureAsset*, std::string> images_;
    std::map<std::pair<const MaterialAsset*, bool>, MaterialComponent> materials_;
};

}  // namespace oriel::scene

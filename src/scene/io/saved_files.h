#pragma once

#include "base/file.h"
#include "scene/io/loaded_assets.h"

namespace oriel::scene {

inline bool belongs_to_saved_scene(const std::filesystem::path& file) {
    return file.parent_path().extension() == ".assets";
}

/// The folder in the made-up paths of what has no file.
constexpr std::string_view in_memory_folder = "/(in memory)";

struct Entity;

/// Chooses the paths by which a described scene names its assets, and collects the files to write beside the scene.
class SavedFiles {
public:
    explicit SavedFiles(const std::filesystem::path& scene)
        : scene_(scene),
          folder_(std::filesystem::absolute(scene).parent_path()),
          asset_folder_(scene.stem().string() + ".assets") {}

    /// For a description that stays in memory. Paths are absolute, what has no file gets a made-up one, and `loaded`
    /// is told what each name stands for.
    explicit SavedFiles(LoadedAssets& loaded) : loaded_(&loaded) {}

    /// True if the description goes to a file, which `scene` then names.
    bool writes() const { return loaded_ == nullptr; }
    const std::filesystem::path& scene() const { return scene_; }

    /// False if the path is empty, or if the file belongs to a saved scene and may be deleted with that scene.
    bool can_refer_to(const std::filesystem::path& file) const;
    std::string refer_to(const std::filesystem::path& file) const;
    template <class Struct>
    void refer_to_files(Struct& object) const {
        change_files(table_of<Struct>(), &object, [&](const std::string& path) { return refer_to(path); });
    }

    /// Adds a file to write, and returns its path. It is named by its content, so it never replaces a file that the
    /// scene's last version needs.
    std::string add(const std::function<Bytes()>& encode, std::string_view extension);

    /// Returns the path of a model's file, or else of a baked copy.
    std::string model(const std::shared_ptr<const ModelAsset>& asset);

    /// Adds an OpenEXR file of an environment's radiance, and returns its path.
    std::string environment(const ImageData& image);

    /// Describes a material by keys if they can express all of it, and otherwise by a baked file. Errors name `user`.
    MaterialComponent material(const std::shared_ptr<const MaterialAsset>& asset, const std::string& user,
                               bool alpha_blended = false);

    /// Returns a name for the edits of a terrain, in a description that stays in memory.
    std::string edits_of(std::shared_ptr<const Landform> terrain);

    /// Has an entry that was described with these files name its graphs' own files, and not the copies with edits.
    void undo_graph_edits(Entity& entry) const;

    /// Assets are known by their addresses, so one that is made only to be described must last as long as this does.
    template <class Value>
    const Value& hold(Value value) {
        return *std::static_pointer_cast<const Value>(
            held_.emplace_back(std::make_shared<const Value>(std::move(value))));
    }

    /// Forgets the added files that no text names, such as those of the unchanged parts of a nested scene.
    void keep_only(std::span<const std::string> texts);
    /// Writes all that was added.
    void write() const;

private:
    std::optional<MaterialComponent> as_keys(const MaterialAsset& asset, bool alpha_blended);
    MaterialComponent as_graph(GraphInstance instance);
    std::string image(const std::shared_ptr<const TextureAsset>& texture, bool srgb, AlphaUse alpha = {});

    std::filesystem::path scene_;
    std::filesystem::path folder_;
    std::string asset_folder_;
    LoadedAssets* loaded_ = nullptr;
    uint made_up_count_ = 0;
    std::vector<std::shared_ptr<const void>> held_;
    std::map<std::string, Bytes> added_;
    std::map<std::string, std::filesystem::path> edited_graphs_;  // the own file of each, by the path of its copy
    std::map<const ModelAsset*, std::string> models_;
    std::map<const TextureAsset*, std::string> images_;
    std::map<std::pair<const MaterialAsset*, bool>, MaterialComponent> materials_;
};

}  // namespace oriel::scene

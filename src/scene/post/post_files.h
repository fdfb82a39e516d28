// The colour tables and graphs that post settings name.
#pragma once

#include "proxy/post_assets.h"
#include "proxy/settings/post_settings.h"
#include "scene/assets/graph_asset.h"

namespace oriel::scene {

class World;

/// Reads each colour table and post-process graph once, and again when its file has changed. A bad file throws.
class PostFiles {
public:
    /// Unless `confine_to` is empty, files outside that folder are refused.
    explicit PostFiles(const std::filesystem::path& confine_to, bool skips_bad_tables = false)
        : textures_(std::make_shared<TextureFiles>(confine_to)), skips_bad_tables_(skips_bad_tables) {}

    /// Returns null for a table that cannot be loaded, if bad tables are skipped.
    std::shared_ptr<const ColorTable> table(const std::string& file);
    PostMaterial material(const PostMaterialEntry& entry);

    /// Drops the files that have not been asked for in many frames.
    void end_frame();

private:
    template <class Asset>
    struct Held {
        std::shared_ptr<Asset> asset;
        uint idle_frames = 0;
    };

    std::shared_ptr<TextureFiles> textures_;
    bool skips_bad_tables_;
    std::map<std::pair<std::filesystem::path, FileStamp>, Held<const ColorTable>> tables_;
    std::map<std::filesystem::path, Held<GraphAsset>> graphs_;
    std::map<const TextureAsset*, Held<const TextureAsset>> images_;
};

/// Throws if the exposure's limits cross. The error begins with `place`, that of the group.
void check_exposure(const ExposureSettings& settings, std::string_view place);

/// Checks the exposure and the files of a world's post settings and post volumes, and throws what is wrong. In a world
/// with placeholders, a colour table that cannot be loaded only gets a warning.
void check_post(World& world);

}  // namespace oriel::scene

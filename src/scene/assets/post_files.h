// The colour tables and graphs that post settings name.
#pragma once

#include "proxy/post_assets.h"
#include "proxy/settings/post_settings.h"
#include "scene/assets/graph_asset.h"

namespace oriel::scene {

class World;

/// Reads each file once, and again when it has changed. Whatever is wrong with one is thrown.
class PostFiles {
public:
    /// Unless `confine_to` is empty, files outside that folder are refused.
    explicit PostFiles(const std::filesystem::path& confine_to, bool skips_bad_tables = false)
        : textures_(std::make_shared<TextureFiles>(confine_to)), skips_bad_tables_(skips_bad_tables) {}

    /// Null if it is skipped.
    std::shared_ptr<const ColorTable> table(const std::string& file);
    PostMaterial material(const PostMaterialEntry& entry);

    /// Lets go of what has long not been asked for.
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

/// Throws that, and whatever is wrong with the files that a world's post settings and volumes name. In a world with
/// placeholders, a colour table that cannot be loaded only gets a warning.
void check_post(World& world);

}  // namespace oriel::scene

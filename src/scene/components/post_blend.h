// The post settings that a camera gets where it stands.
#pragma once

#include "proxy/settings/settings.h"
#include "scene/assets/post_files.h"

namespace oriel::scene {

struct PlacedVolume {
    std::shared_ptr<const PostVolume> volume;
    dmat4 world_from_box{1};

    /// How far it takes the settings of a camera toward its own.
    float weight_at(const dvec3& eye) const;
};

/// Those of a settled world that are shown, in the order in which they are blended in.
std::vector<PlacedVolume> post_volumes(const World& world);

/// Settings, as volumes have changed them so far.
class PostBlend {
public:
    explicit PostBlend(const RenderSettings& settings);

    void blend(const PostVolume& volume, float weight, PostFiles& files);

    /// Replaces all that has been said of the exposure.
    void fix_exposure(float gain) { settings_.exposure = {.automatic = false, .scale = gain}; }

    const RenderSettings& settings() const { return settings_; }
    /// Null if the settings name no file that has an effect.
    std::shared_ptr<const PostAssets> load(PostFiles& files) const;

    bool operator==(const PostBlend&) const = default;

private:
    void blend_bloom(const Overrides<BloomSettings>& bloom, float weight);
    void blend_tables(const Overrides<GradeSettings>& grade, float weight);
    void blend_materials(std::span<const PostMaterialEntry> materials, float weight, PostFiles& files);

    RenderSettings settings_;
    std::map<std::string, float> tables_;  // the weight of each file, in place of grade.lut
};

}  // namespace oriel::scene

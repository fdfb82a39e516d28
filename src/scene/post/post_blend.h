// The post settings that a camera gets where it stands.
#pragma once

#include "proxy/settings/settings.h"
#include "scene/post/post_files.h"

namespace oriel::scene {

struct PlacedVolume {
    std::shared_ptr<const PostVolume> volume;
    dmat4 world_from_box{1};

    /// How far the volume moves the settings of a camera at `eye` toward its own, from 0 to 1.
    float weight_at(const dvec3& eye) const;
};

/// The shown post volumes of a settled world, in the order in which they are blended in.
std::vector<PlacedVolume> post_volumes(const World& world);

/// Settings, as volumes have changed them so far.
class PostBlend {
public:
    explicit PostBlend(const RenderSettings& settings);

    void blend(const PostVolume& volume, float weight, PostFiles& files);

    /// Replaces the exposure settings, whatever volumes have made of them, by a fixed gain.
    void fix_exposure(float gain) { settings_.exposure = {.automatic = false, .scale = gain}; }

    const RenderSettings& settings() const { return settings_; }
    /// Loads the files that the blended settings name. Returns null if none of them has an effect.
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

// A scatter's modifiers, checked and ready to run.
#pragma once

#include <filesystem>

#include "scene/scatter/modifiers.h"

namespace oriel::scene {

/// The most instances that stacked bands may make of one candidate.
constexpr uint max_levels = 16;

struct MaskImage {
    std::filesystem::path file;  // absolute
    ImageData image;
};

struct Step {
    using Apply = std::function<void(const ModifierContext& context, Candidates& candidates)>;

    Apply apply;
    uint salt = 0;
    uint levels_before = 1;          // the most instances that the earlier steps make of one candidate
    std::vector<std::uint8_t> only;  // a flag for each genus; empty if it affects all
    std::string meshes;              // the name of the entities that the modifier reads
    std::shared_ptr<const MaskImage> mask;
    std::string text;              // the modifier's settings, for comparing steps
    std::optional<Area> confined;  // the modifier changes nothing outside this area
};

struct Steps {
    using MaskLoader = std::function<std::shared_ptr<const MaskImage>(const std::string& reference)>;

    /// Errors begin with `place`.
    Steps(const ScatterComponent& rules, const std::string& place, const MaskLoader& load_mask);

    std::vector<Step> list;  // one for each modifier
    double reach = 0;        // how far from its place on the grid a candidate may move or look, along X or Z
    double rise = 0;         // how far random offsets move one along Y
    double growth = 1;       // the most that built-in modifiers scale one
    uint levels = 1;         // the most instances that one candidate becomes
    bool reads_terrain = false;
    bool has_image = false;               // a mask image is stretched over the scatter's area
    bool reads_maps = false;              // the colour or the contour of a sampled surface
    std::vector<std::string> mesh_names;  // sorted
    std::vector<std::string> water_names;
};

}  // namespace oriel::scene

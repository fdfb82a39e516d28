// Plants, rocks and ground textures that are made by code, not read from files. Each follows from its settings alone.
#pragma once

#include <oriel/nature.h>

#include "asset/model/model.h"
#include "base/fields.h"

namespace oriel {

struct NatureSettings {
    NatureType type = NatureType::oak;
    uint seed = 0;

    auto operator<=>(const NatureSettings&) const = default;

    static Fields fields() {
        using Self = NatureSettings;
        return {field<&Self::type>(
                    "type", "What to make, at its natural size. A vine hangs from the origin; the rest stand on it")
                    .one_of({"oak", "birch", "pine", "spruce", "bush", "fern", "grass", "flowers", "vine", "lily",
                             "rock", "cliff"}),
                field<&Self::seed>("seed", "Each seed gives another variation of the plant or rock")};
    }
};

ModelData make_nature(const NatureSettings& settings, Detail detail = Detail::all_levels);

enum class GroundType { grass, dry_grass, forest_floor, dirt, gravel, sand, rock, snow };

/// The tiling textures of one type of ground.
struct GroundTextures {
    std::shared_ptr<const TextureData> color;  // alpha holds the height, which terrain layers blend by
    std::shared_ptr<const TextureData> normal;
    std::shared_ptr<const TextureData> roughness;  // in the green channel
};

GroundTextures make_ground(GroundType type);

}  // namespace oriel

// What the files of some post settings hold.
#pragma once

#include "asset/image/color_table.h"
#include "asset/model/material.h"

namespace oriel {

struct WeightedTable {
    std::shared_ptr<const ColorTable> table;
    float weight = 1;
};

struct PostMaterial {
    MaterialData instance;  // of a post-process graph; only its graph, parameters and textures count
    float weight = 1;
};

struct PostAssets {
    std::vector<WeightedTable> tables;    // the heaviest first; their changes are summed
    std::vector<PostMaterial> materials;  // in the order in which they run within their stages
};

}  // namespace oriel

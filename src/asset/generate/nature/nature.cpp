#include "asset/generate/nature/nature.h"

#include "asset/cook/cook.h"
#include "asset/generate/nature/parts.h"
#include "base/error.h"

namespace oriel {
namespace {

nature::Sketch make_parts(const NatureSettings& settings) {
    nature::Dice dice(settings.seed + 0x9e3779b9u * uint(settings.type));
    switch (settings.type) {
        case NatureType::oak:
        case NatureType::birch:
        case NatureType::pine:
        case NatureType::spruce:
        case NatureType::bush:
            return make_tree(settings.type, dice);
        case NatureType::fern:
            return make_fern(dice);
        case NatureType::grass:
            return make_grass(dice);
        case NatureType::flowers:
            return make_flowers(dice, settings.seed);
        case NatureType::vine:
            return make_vine(dice);
        case NatureType::lily:
            return make_lily(dice);
        case NatureType::rock:
            return make_rock(dice);
        case NatureType::cliff:
            return make_cliff(dice);
    }
    fail("{} is not a NatureType", int(settings.type));
}

}  // namespace

ModelData make_nature(const NatureSettings& settings, Detail detail) {
    UncookedModel model{.nodes = {ModelData::Node{.mesh = 0}}};
    UncookedModel::Mesh& mesh = model.meshes.emplace_back();
    for (const nature::Part& part : make_parts(settings)) {
        const TangentGeneration tangents =
            part.material->normal_texture.texture ? TangentGeneration::if_cheap : TangentGeneration::never;
        mesh.primitives.push_back({.name = part.material->name,
                                   .geometry = UncookedGeometry{part.mesh(), tangents},
                                   .material = part.material});
    }
    Diagnostics diagnostics;
    return cook_model(std::move(model), diagnostics, {detail});
}

}  // namespace oriel

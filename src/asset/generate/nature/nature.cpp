#include "asset/generate/nature/nature.h"

#include "asset/cook/cook.h"
#include "asset/generate/nature/submesh.h"
#include "base/error.h"

namespace oriel {
namespace {

nature::Submeshes make_submeshes(const NatureSettings& settings) {
    nature::Random random(settings.seed + 0x9e3779b9u * uint(settings.type));
    switch (settings.type) {
        case NatureType::oak:
        case NatureType::birch:
        case NatureType::pine:
        case NatureType::spruce:
        case NatureType::bush:
            return make_tree(settings.type, random);
        case NatureType::fern:
            return make_fern(random);
        case NatureType::grass:
            return make_grass(random);
        case NatureType::flowers:
            return make_flowers(random, settings.seed);
        case NatureType::vine:
            return make_vine(random);
        case NatureType::lily:
            return make_lily(random);
        case NatureType::rock:
            return make_rock(random);
        case NatureType::cliff:
            return make_cliff(random);
    }
    fail("{} is not a NatureType", int(settings.type));
}

}  // namespace

ModelData make_nature(const NatureSettings& settings, Detail detail) {
    UncookedModel model{.nodes = {ModelData::Node{.mesh = 0}}};
    UncookedModel::Mesh& mesh = model.meshes.emplace_back();
    for (const nature::Submesh& submesh : make_submeshes(settings)) {
        const TangentGeneration tangents =
            submesh.material->normal_texture.texture ? TangentGeneration::if_cheap : TangentGeneration::never;
        mesh.primitives.push_back({.name = submesh.material->name,
                                   .geometry = UncookedGeometry{submesh.mesh(), tangents},
                                   .material = submesh.material});
    }
    Diagnostics diagnostics;
    return cook_model(std::move(model), diagnostics, {detail});
}

}  // namespace oriel

#include "asset/generate/nature/nature.h"

#include "asset/cook/tangents.h"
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
    const nature::Sketch parts = make_parts(settings);
    std::vector<MeshData> meshes;
    meshes.reserve(parts.size());
    for (const nature::Part& part : parts) {
        meshes.push_back(part.mesh());
        if (part.material->normal_texture.texture) add_default_tangents(meshes.back());
    }
    std::vector<ClusterMesh> built = build_primitives(meshes, detail);

    ModelData model{.meshes = {ModelData::Mesh{}}, .nodes = {ModelData::Node{.mesh = 0}}};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        model.meshes[0].primitives.push_back(
            {std::make_shared<const ClusterMesh>(std::move(built[i])), parts[i].material});
    }
    return model;
}

}  // namespace oriel

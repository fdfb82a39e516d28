#include "asset/import/assimp/skins.h"

#include <algorithm>

#include "asset/import/transforms.h"
#include "asset/input_limits.h"

namespace oriel::assimp {

NodeSkin::NodeSkin(uint node, std::span<const aiMesh* const> meshes, const NodesByName& nodes, Diagnostics& diagnostics)
    : skin_{{node}, {dmat4(1)}} {
    std::map<uint, uint> joint_of_node;
    for (const aiMesh* mesh : meshes) {
        for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
            const auto found = nodes.find(bone->mName.C_Str());
            const dmat4 joint_from_mesh = to_matrix(bone->mOffsetMatrix);
            if (found == nodes.end() || !fits_floats(joint_from_mesh)) {
                diagnostics.warn(fmt::format("the bone \"{:.80}\" has no node or no finite bind pose; it moves nothing",
                                             bone->mName.C_Str()));
                continue;
            }
            uint& joint = joint_of_node[found->second];
            if (joint == 0 || skin_.joint_from_mesh[joint] != joint_from_mesh) {
                joint = uint(skin_.joints.size());
                skin_.joints.push_back(found->second);
                skin_.joint_from_mesh.push_back(joint_from_mesh);
            }
            joints_[bone] = joint;
        }
    }
    if (skin_.joints.size() > limits::skin_joints) fail("has a skin past the limit of {} joints", limits::skin_joints);
}

Deformation NodeSkin::deformation_of(const aiMesh& mesh) const {
    constexpr std::size_t most_influences = std::size_t{4} * limits::joint_sets;
    std::vector<std::vector<Influence>> by_vertex(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto joint = joints_.find(bone);
        if (joint == joints_.end()) continue;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            if (weight.mVertexId >= by_vertex.size() || !std::isfinite(weight.mWeight) || weight.mWeight <= 0) continue;
            by_vertex[weight.mVertexId].push_back({joint->second, weight.mWeight});
        }
    }
    Deformation deformation{.joint_count = uint(skin_.joints.size()) + 1};
    for (std::vector<Influence>& influences : by_vertex) {
        if (influences.size() > most_influences) fail("is past the limit of {} joints a vertex", most_influences);
        if (influences.empty()) influences.push_back({0, 1});
        double total = 0;
        for (const Influence& influence : influences) total += influence.weight;
        RestVertex& vertex = deformation.vertices.emplace_back();
        vertex.first_influence = uint(deformation.influences.size());
        vertex.influence_count = uint(influences.size());
        for (const auto& [joint, weight] : influences) deformation.influences.push_back({joint, float(weight / total)});
    }
    return deformation;
}

}  // namespace oriel::assimp

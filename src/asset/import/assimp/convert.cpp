#include "asset/import/assimp/convert.h"

#include <algorithm>
#include <ranges>

#include "asset/import/assimp/skins.h"
#include "asset/import/transforms.h"
#include "asset/input_limits.h"

namespace oriel::assimp {
namespace {

/// Gives a mesh the sets of texture coordinates that its material reads, and no second one besides.
void match_uv_sets(const MaterialData* material, MeshData& mesh) {
    std::array<bool, 2> is_read{};
    if (material != nullptr) {
        for (const TextureSlot* slot : texture_slots(*material)) is_read[slot->uv_set] |= slot->texture != nullptr;
    }
    if (is_read[0] || is_read[1]) mesh.uv0.resize(mesh.positions.size(), vec2(0));
    if (!is_read[1]) mesh.uv1.clear();
    if (is_read[1] && mesh.uv1.empty()) mesh.uv1 = mesh.uv0;
}

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, const Conventions& conventions, EagerReader& reader)
        : scene_(scene),
          conventions_(conventions),
          reader_(reader),
          model_(reader.model),
          materials_(convert_materials(scene, conventions, reader)) {}

    void convert() {
        add_nodes();
        // Bones may lie anywhere, so meshes are read once all the nodes are in place.
        for (const auto& [node, source] : with_meshes_) add_meshes(node, *source);
        convert_clips(scene_, nodes_, reader_);
    }

private:
    void add_nodes() {
        struct Pending {
            const aiNode* node;
            std::optional<uint> parent;
            dmat4 model_from_parent;
        };
        const dmat4 model_from_file = glm::scale(reader_.upright, dvec3(conventions_.metres_per_unit));
        std::vector<Pending> pending;
        if (scene_.mRootNode != nullptr) pending.push_back({scene_.mRootNode, std::nullopt, model_from_file});
        while (!pending.empty()) {
            const auto [source, parent, model_from_parent] = pending.back();
            pending.pop_back();
            const dmat4 parent_from_node = to_matrix(source->mTransformation);
            const dmat4 model_from_node = model_from_parent * parent_from_node;
            if (!fits_floats(model_from_node)) {
                reader_.diagnostics.warn_of_loss(
                    fmt::format("the node \"{:.80}\" has a transform that is NaN or too large", source->mName.C_Str()),
                    "the node and those below it are left out");
                continue;
            }
            const auto index = uint(model_.nodes.size());
            if (index >= limits::nodes) fail("is past the limit of {} nodes", limits::nodes);
            // The root stands for the file, and has a name that assimp made up.
            model_.nodes.push_back({.name = parent ? source->mName.C_Str() : "",
                                    .parent = parent,
                                    .parent_from_node = parent ? parent_from_node : model_from_node});
            if (parent) nodes_.try_emplace(source->mName.C_Str(), index);
            if (source->mNumMeshes > 0) with_meshes_.emplace_back(index, source);
            for (const aiNode* child : std::span(source->mChildren, source->mNumChildren) | std::views::reverse) {
                pending.push_back({child, index, model_from_node});
            }
        }
    }

    void add_meshes(uint node, const aiNode& source) {
        std::vector<const aiMesh*> meshes;
        for (const uint index : std::span(source.mMeshes, source.mNumMeshes)) {
            if (index < scene_.mNumMeshes) meshes.push_back(scene_.mMeshes[index]);
        }
        instance_count_ += meshes.size();
        if (instance_count_ > limits::instances) fail("is past the limit of {} instances", limits::instances);
        if (std::ranges::any_of(meshes, &aiMesh::HasBones)) return add_skinned_meshes(node, meshes);
        const auto [entry, is_new] = rigid_meshes_.try_emplace(meshes, uint(model_.meshes.size()));
        if (is_new) model_.meshes.push_back(make_mesh(meshes, nullptr));
        model_.nodes[node].mesh = entry->second;
    }

    void add_skinned_meshes(uint node, std::span<const aiMesh* const> meshes) {
        const NodeSkin skin(node, meshes, nodes_, reader_.diagnostics);
        joint_count_ += skin.skin().joints.size();
        if (joint_count_ > limits::posed_parts) fail("is past the limit of {} joints", limits::posed_parts);
        model_.nodes[node].skin = uint(model_.skins.size());
        model_.nodes[node].mesh = uint(model_.meshes.size());
        model_.skins.push_back(skin.skin());
        model_.meshes.push_back(make_mesh(meshes, &skin));
    }

    UncookedModel::Mesh make_mesh(std::span<const aiMesh* const> meshes, const NodeSkin* skin) {
        UncookedModel::Mesh result;
        for (const aiMesh* mesh : meshes) {
            check_stop();
            const std::string name =
                mesh->mName.length == 0 ? "a mesh" : fmt::format("the mesh \"{:.80}\"", mesh->mName.C_Str());
            if (mesh->mNumAnimMeshes > 0)
                reader_.diagnostics.warn(name + " has blend shapes; it is drawn without them");
            const auto material = mesh->mMaterialIndex < materials_.size() ? materials_[mesh->mMaterialIndex] : nullptr;
            for (MeshData& part : convert_mesh(*mesh, conventions_)) {
                match_uv_sets(material.get(), part);
                UncookedGeometry geometry{std::move(part)};
                if (skin != nullptr)
                    geometry.deformation = referred_from(name, [&] { return skin->deformation_of(*mesh); });
                result.primitives.push_back(reader_.make_primitive(name, std::move(geometry), material));
            }
        }
        return result;
    }

    const aiScene& scene_;
    const Conventions& conventions_;
    EagerReader& reader_;
    UncookedModel& model_;
    std::vector<std::shared_ptr<const MaterialData>> materials_;
    NodesByName nodes_;
    std::vector<std::pair<uint, const aiNode*>> with_meshes_;
    std::map<std::vector<const aiMesh*>, uint> rigid_meshes_;
    std::uint64_t instance_count_ = 0;
    std::uint64_t joint_count_ = 0;
};

}  // namespace

void convert_scene(const aiScene& scene, const Conventions& conventions, EagerReader& reader) {
    SceneConverter(scene, conventions, reader).convert();
}

}  // namespace oriel::assimp

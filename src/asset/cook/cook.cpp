#include "asset/cook/cook.h"

#include <algorithm>
#include <mutex>

#include "asset/cook/bvh/mesh_bvh.h"
#include "asset/cook/cluster/build.h"
#include "asset/cook/geometry.h"
#include "asset/cook/opacity.h"
#include "asset/cook/textures.h"
#include "base/parallel.h"

namespace oriel {
namespace {

class ModelCooker {
public:
    ModelCooker(UncookedModel source, Diagnostics& diagnostics, const CookOptions& options)
        : source_(std::move(source)),
          diagnostics_(diagnostics),
          options_(options),
          geometry_(source_.meshes.size()),
          clusters_(source_.meshes.size()) {}

    ModelData cook() && {
        check_texel_count(source_);
        run("Decoding", decoding_jobs());
        bind_textures();
        run("Building clusters", building_jobs());
        ModelData model{.meshes = collect_meshes(),
                        .nodes = std::move(source_.nodes),
                        .skins = std::move(source_.skins),
                        .clips = std::move(source_.clips),
                        .tracks = std::move(source_.tracks),
                        .variants = std::move(source_.variants),
                        .joints = std::move(source_.joints)};
        const auto is_empty = [](const ModelData::Mesh& mesh) { return mesh.primitives.empty(); };
        if (std::ranges::all_of(model.meshes, is_empty)) diagnostics_.refuse_if_lost();
        model.warnings = diagnostics_.warnings();
        return model;
    }

private:
    using Jobs = std::vector<std::function<void()>>;
    using MaterialPointer = std::shared_ptr<const MaterialData>;

    void run(std::string_view stage, const Jobs& jobs) const {
        std::mutex mutex;
        std::size_t done = 0;
        if (options_.progress) options_.progress(stage, jobs.empty() ? 1 : 0);
        parallel_for(jobs.size(), [&](std::size_t i) {
            jobs[i]();
            const std::scoped_lock lock(mutex);
            if (options_.progress) options_.progress(stage, double(++done) / double(jobs.size()));
        });
    }

    void decode_primitive(UncookedModel::Primitive& primitive, MeshData& result) {
        diagnostics_.tolerate_loss("the primitive is left out", [&] {
            auto* given = std::get_if<UncookedGeometry>(&primitive.geometry);
            result = prepare_geometry(given ? std::move(*given) : std::get<1>(primitive.geometry)(), primitive.name,
                                      diagnostics_);
        });
    }

    Jobs decoding_jobs() {
        Jobs jobs;
        for (std::size_t index = 0; index < source_.meshes.size(); ++index) {
            UncookedModel::Mesh& mesh = source_.meshes[index];
            if (mesh.same_geometry_as) continue;
            geometry_[index].resize(mesh.primitives.size());
            for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
                jobs.emplace_back(
                    [this, &mesh, index, i] { decode_primitive(mesh.primitives[i], geometry_[index][i]); });
            }
        }
        for (auto& entry : source_.textures) {
            jobs.emplace_back([this, &texture = entry.second, &result = textures_[entry.first]] {
                diagnostics_.tolerate("drawn without this texture", [&] { result = cook_texture(std::move(texture)); });
            });
        }
        return jobs;
    }

    MaterialPointer with_cooked_textures(const MaterialPointer& material) const {
        if (!material) return std::make_shared<const MaterialData>();
        const auto is_placeholder = [&](const TextureSlot* slot) { return textures_.contains(slot->texture); };
        if (std::ranges::none_of(all_slots(*material), is_placeholder)) return material;
        auto cooked = std::make_shared<MaterialData>(*material);
        for (TextureSlot* slot : all_slots(*cooked)) {
            if (!is_placeholder(slot)) continue;
            slot->texture = textures_.at(slot->texture);
            if (!slot->texture) *slot = {};
        }
        return cooked;
    }

    /// Replaces the placeholders in all materials. Primitives that shared a material still do.
    void bind_textures() {
        std::map<MaterialPointer, MaterialPointer> bound;
        const auto bind = [&](MaterialPointer& material) {
            MaterialPointer& cooked = bound[material];
            if (!cooked) cooked = with_cooked_textures(material);
            material = cooked;
        };
        for (UncookedModel::Mesh& mesh : source_.meshes) {
            for (UncookedModel::Primitive& primitive : mesh.primitives) {
                bind(primitive.material);
                for (auto& [variant, material] : primitive.variant_materials) bind(material);
            }
        }
    }

    void build_mesh(std::size_t index) {
        std::vector<MeshData> primitives = std::move(geometry_[index]);  // freed as soon as the clusters exist
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            primitives[i].opacity = measure_opacity(primitives[i], *source_.meshes[index].primitives[i].material);
        }
        for (ClusterMesh& built : build_primitives(primitives, options_.detail)) {
            if (options_.with_bvhs) built.bvh = build_mesh_bvh(built);
            clusters_[index].push_back(std::make_shared<const ClusterMesh>(std::move(built)));
        }
    }

    Jobs building_jobs() {
        Jobs jobs;
        for (std::size_t index = 0; index < source_.meshes.size(); ++index) {
            if (!source_.meshes[index].same_geometry_as) jobs.emplace_back([this, index] { build_mesh(index); });
        }
        return jobs;
    }

    std::vector<ModelData::Mesh> collect_meshes() {
        std::vector<ModelData::Mesh> meshes(source_.meshes.size());
        for (std::size_t index = 0; index < meshes.size(); ++index) {
            UncookedModel::Mesh& mesh = source_.meshes[index];
            if (mesh.same_geometry_as) clusters_[index] = clusters_.at(*mesh.same_geometry_as);
            for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
                if (clusters_[index].at(i)->words.empty()) continue;
                meshes[index].primitives.push_back({clusters_[index][i], std::move(mesh.primitives[i].material),
                                                    std::move(mesh.primitives[i].variant_materials)});
            }
        }
        return meshes;
    }

    UncookedModel source_;
    Diagnostics& diagnostics_;
    const CookOptions& options_;
    std::vector<std::vector<MeshData>> geometry_;                            // by mesh, then by primitive
    std::vector<std::vector<std::shared_ptr<const ClusterMesh>>> clusters_;  // by mesh, then by primitive
    std::map<std::shared_ptr<const TextureData>, std::shared_ptr<const TextureData>> textures_;  // by placeholder
};

}  // namespace

ModelData cook_model(UncookedModel model, Diagnostics& diagnostics, const CookOptions& options) {
    return ModelCooker(std::move(model), diagnostics, options).cook();
}

ClusterMesh cook_mesh(MeshData mesh, Detail detail) {
    Diagnostics unreported;  // a mesh has no list of warnings
    return build_clusters(prepare_geometry({std::move(mesh)}, "the mesh", unreported), 0, detail);
}

}  // namespace oriel

#include "asset/import/gltf/model_reader.h"

#include <algorithm>

#include "asset/import/gltf/clips.h"
#include "asset/import/gltf/materials.h"
#include "asset/import/gltf/nodes.h"
#include "asset/input_limits.h"
#include "asset/model/opacity.h"
#include "base/parallel.h"

namespace oriel::gltf {
namespace {

/// The primitives of one mesh, on their way to clusters. They share a grid.
struct Geometry {
    struct Part {
        JsonCursor primitive;
        VertexNeeds needs;
        std::shared_ptr<const MaterialData> material;  // of the first mesh to use it
        std::shared_ptr<ClusterMesh> clusters = std::make_shared<ClusterMesh>();
    };
    const Deformer* deformer = nullptr;
    std::vector<Part> parts;
    std::vector<MeshData> data;
};

/// Equal for primitives that give equal geometry, as those of meshes that differ only in their materials do.
std::string geometry_key(const JsonCursor& primitive, const VertexNeeds& needs) {
    std::string key = fmt::format("{} {}", needs.uv_sets[0].value_or(0), needs.uv_sets[1].value_or(~0u));
    if (needs.tangents) {
        const glm::mat2& turn = needs.tangents->transform;
        key += fmt::format(" {} {} {} {} {}", needs.tangents->place, turn[0].x, turn[0].y, turn[1].x, turn[1].y);
    }
    for (const char* name : {"attributes", "indices", "mode", "targets"}) key += ' ' + primitive[name].dump();
    return key + primitive["extensions"]["KHR_draco_mesh_compression"].dump();
}

/// Equal for materials that cut the same holes, which the levels of detail allow for.
std::string mask_key(const MaterialData& material) {
    const TextureData* mask = material.base_color_texture.texture.get();
    return material.alpha_masked && mask ? fmt::format(" {}", fmt::ptr(mask)) : "";
}

bool clash(const VertexNeeds& a, const VertexNeeds& b) {
    const auto agree = [](const auto& first, const auto& second) { return !first || !second || first == second; };
    return !std::ranges::equal(a.uv_sets, b.uv_sets, agree);
}

class ModelReader {
public:
    ModelReader(Document& document, const LoadOptions& options)
        : document_(document), diagnostics_(document.diagnostics()), options_(options), textures_(document) {}

    ModelData read() {
        FlatScene scene = flatten_scene(document_);
        ModelData model{.nodes = std::move(scene.nodes), .skins = std::move(scene.skins)};
        read_clips(document_, scene.flat_index, model);
        for (const JsonCursor& variant : variants().items()) model.variants.emplace_back(variant["name"].text(""));
        for (const MeshUse& use : scene.meshes) model.meshes.push_back(plan_mesh(use));
        check_size();
        run("Decoding", decoding_jobs());
        for (const auto& [key, read] : materials_) textures_.bind(*read.material);
        run("Building clusters", building_jobs());
        bool draws_anything = false;
        for (ModelData::Mesh& mesh : model.meshes) {
            std::erase_if(mesh.primitives, [](const ModelData::Primitive& own) { return own.mesh->words.empty(); });
            draws_anything |= !mesh.primitives.empty();
        }
        if (!draws_anything) diagnostics_.refuse_if_lost();
        model.warnings = diagnostics_.warnings();
        return model;
    }

private:
    JsonCursor variants() const {
        return document_.root().lenient()["extensions"]["KHR_materials_variants"]["variants"];
    }

    const ReadMaterial& material_at(const JsonCursor& field, bool unlit, const VertexNeeds& taken) {
        const std::tuple key(field.place(), unlit, taken.uv_sets);
        if (const auto known = materials_.find(key); known != materials_.end()) return known->second;
        return materials_.emplace(key, read_material(document_, textures_, field, unlit, taken)).first->second;
    }

    /// Adds its needs to those of the primitive. If it keeps a UV set where another lies, the primitive gets its own.
    std::shared_ptr<const MaterialData> material_of(const JsonCursor& primitive, const JsonCursor& index,
                                                    VertexNeeds& needs) {
        JsonCursor field;
        if (index)
            diagnostics_.tolerate("the default material is drawn",
                                  [&] { field = document_.follow(index, "materials"); });
        const bool unlit = read_topology(primitive) != Topology::triangles && !primitive["attributes"]["NORMAL"];
        const ReadMaterial* read = &material_at(field, unlit, {});
        if (clash(read->needs, needs)) read = &material_at(field, unlit, {needs.uv_sets});
        for (std::size_t place = 0; place < needs.uv_sets.size(); ++place) {
            if (read->needs.uv_sets[place]) needs.uv_sets[place] = read->needs.uv_sets[place];
        }
        if (!needs.tangents) needs.tangents = read->needs.tangents;
        return read->material;
    }

    ModelData::Primitive read_materials(const JsonCursor& primitive, VertexNeeds& needs) {
        ModelData::Primitive result{.material = material_of(primitive, primitive["material"], needs)};
        for (const JsonCursor& mapping :
             primitive.lenient()["extensions"]["KHR_materials_variants"]["mappings"].items()) {
            diagnostics_.tolerate("the mapping is ignored", [&] {
                const auto material = material_of(primitive, mapping["material"].required(), needs);
                for (const JsonCursor& variant : mapping["variants"].required().items()) {
                    if (result.variant_materials.try_emplace(variant.index_into(variants()), material).second) continue;
                    document_.warn(variant, "gives a variant a second material; the first is kept");
                }
            });
        }
        return result;
    }

    ModelData::Mesh plan_mesh(const MeshUse& use) {
        ModelData::Mesh mesh;
        Geometry geometry{&use.deformer};
        std::string key = use.deformer_key;
        std::vector<JsonCursor> primitives;
        diagnostics_.tolerate_loss("the mesh is left out",
                                   [&] { primitives = use.mesh["primitives"].required().items(); });
        for (const JsonCursor& primitive : primitives) {
            diagnostics_.tolerate_loss(without_primitive, [&] {
                if (!primitive["attributes"].required()["POSITION"]) {
                    return document_.warn(primitive, "has no POSITION; it is skipped");
                }
                VertexNeeds needs;
                ModelData::Primitive planned = read_materials(primitive, needs);
                key += '\n' + geometry_key(primitive, needs) + mask_key(*planned.material);
                geometry.parts.push_back({primitive, needs, planned.material});
                mesh.primitives.push_back(std::move(planned));
            });
        }
        const auto [entry, is_new] = geometry_numbers_.try_emplace(key, geometries_.size());
        if (is_new) geometries_.push_back(std::move(geometry));
        for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
            mesh.primitives[i].mesh = geometries_[entry->second].parts[i].clusters;
        }
        return mesh;
    }

    /// A small file can name one large accessor many times over.
    void check_size() const {
        std::uint64_t total = 0;
        for (const Geometry& geometry : geometries_) {
            for (const Geometry::Part& part : geometry.parts) {
                std::uint64_t count = 0;
                Diagnostics().tolerate("it is reported where it is read", [&] {
                    const JsonCursor indices = part.primitive["indices"];
                    const JsonCursor index = indices ? indices : part.primitive["attributes"]["POSITION"];
                    count = document_.follow(index, "accessors")["count"].integer();
                });
                if (count <= limits::accessor_count) total += count;
                if (total <= limits::model_indices) continue;
                part.primitive.refuse("takes the model past the limit of {} indices", limits::model_indices);
            }
        }
    }

    std::vector<Job> decoding_jobs() {
        std::vector<Job> jobs;
        for (Geometry& geometry : geometries_) {
            geometry.data.resize(geometry.parts.size());
            for (std::size_t i = 0; i < geometry.parts.size(); ++i) {
                jobs.emplace_back([this, &geometry, i] {
                    const Geometry::Part& part = geometry.parts[i];
                    diagnostics_.tolerate_loss(without_primitive, [&] {
                        geometry.data[i] = read_primitive(document_, part.primitive, part.needs, *geometry.deformer);
                    });
                });
            }
        }
        jobs.insert(jobs.end(), textures_.jobs().begin(), textures_.jobs().end());
        return jobs;
    }

    std::vector<Job> building_jobs() {
        const Detail detail = options_.lod ? Detail::all_levels : Detail::source_only;
        std::vector<Job> jobs;
        jobs.reserve(geometries_.size());
        for (Geometry& geometry : geometries_) {
            jobs.emplace_back([&geometry, detail] {
                for (std::size_t i = 0; i < geometry.data.size(); ++i) {
                    geometry.data[i].opacity = measure_opacity(geometry.data[i], *geometry.parts[i].material);
                }
                std::vector<ClusterMesh> built = build_primitives(geometry.data, detail);
                for (std::size_t i = 0; i < built.size(); ++i) *geometry.parts[i].clusters = std::move(built[i]);
                geometry.data.clear();
            });
        }
        return jobs;
    }

    void run(std::string_view stage, const std::vector<Job>& jobs) const {
        std::mutex mutex;
        std::size_t done = 0;
        if (options_.progress) options_.progress(stage, jobs.empty() ? 1 : 0);
        parallel_for(jobs.size(), [&](std::size_t i) {
            jobs[i]();
            const std::scoped_lock lock(mutex);
            if (options_.progress) options_.progress(stage, double(++done) / double(jobs.size()));
        });
    }

    static constexpr std::string_view without_primitive = "the primitive is left out";

    Document& document_;
    Diagnostics& diagnostics_;
    const LoadOptions& options_;
    TexturePlan textures_;
    std::map<std::tuple<std::string, bool, decltype(VertexNeeds::uv_sets)>, ReadMaterial> materials_;
    std::vector<Geometry> geometries_;
    std::map<std::string, std::size_t> geometry_numbers_;
};

}  // namespace

ModelData read_model(Document& document, const LoadOptions& options) {
    return ModelReader(document, options).read();
}

}  // namespace oriel::gltf

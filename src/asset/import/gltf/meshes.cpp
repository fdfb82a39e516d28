#include "asset/import/gltf/meshes.h"

#include <algorithm>

#include "asset/import/gltf/materials.h"
#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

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

class MeshReader {
public:
    MeshReader(Document& document, UncookedModel& model)
        : document_(document), diagnostics_(document.diagnostics()), model_(model), textures_(document, model) {}

    void read(std::span<const MeshUse> uses) {
        for (const JsonCursor& variant : variants().items()) model_.variants.emplace_back(variant["name"].text(""));
        for (const MeshUse& use : uses) model_.meshes.push_back(read_mesh(use));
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

    UncookedModel::Primitive read_materials(const JsonCursor& primitive, VertexNeeds& needs) {
        UncookedModel::Primitive result{.name = primitive.place(),
                                        .material = material_of(primitive, primitive["material"], needs)};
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

    UncookedModel::Mesh read_mesh(const MeshUse& use) {
        UncookedModel::Mesh mesh;
        const auto deformer = std::make_shared<const Deformer>(use.deformer);
        std::string key = use.deformer_key;
        std::vector<JsonCursor> primitives, kept;
        diagnostics_.tolerate_loss("the mesh is left out",
                                   [&] { primitives = use.mesh["primitives"].required().items(); });
        for (const JsonCursor& primitive : primitives) {
            diagnostics_.tolerate_loss("the primitive is left out", [&] {
                if (!primitive["attributes"].required()["POSITION"]) {
                    return document_.warn(primitive, "has no POSITION; it is skipped");
                }
                VertexNeeds needs;
                UncookedModel::Primitive result = read_materials(primitive, needs);
                key += '\n' + geometry_key(primitive, needs) + mask_key(*result.material);
                result.geometry = [&document = document_, primitive, needs, deformer] {
                    return read_primitive(document, primitive, needs, *deformer);
                };
                mesh.primitives.push_back(std::move(result));
                kept.push_back(primitive);
            });
        }
        const auto [first, is_new] = mesh_by_geometry_.try_emplace(key, uint(model_.meshes.size()));
        if (is_new) {
            for (const JsonCursor& primitive : kept) count_indices(primitive);
        } else {
            mesh.same_geometry_as = first->second;
        }
        return mesh;
    }

    /// Refuses a model with too many indices in all. A small file can name one large accessor many times over.
    void count_indices(const JsonCursor& primitive) {
        std::uint64_t count = 0;
        Diagnostics().tolerate("it is reported where it is read", [&] {
            const JsonCursor indices = primitive["indices"];
            const JsonCursor index = indices ? indices : primitive["attributes"]["POSITION"];
            count = document_.follow(index, "accessors")["count"].integer();
        });
        if (count <= limits::accessor_count) index_count_ += count;
        if (index_count_ <= limits::model_indices) return;
        primitive.refuse("takes the model past the limit of {} indices", limits::model_indices);
    }

    Document& document_;
    Diagnostics& diagnostics_;
    UncookedModel& model_;
    TextureReader textures_;
    std::map<std::tuple<std::string, bool, decltype(VertexNeeds::uv_sets)>, ReadMaterial> materials_;
    std::map<std::string, uint> mesh_by_geometry_;
    std::uint64_t index_count_ = 0;
};

}  // namespace

void read_meshes(Document& document, std::span<const MeshUse> uses, UncookedModel& model) {
    MeshReader(document, model).read(uses);
}

}  // namespace oriel::gltf

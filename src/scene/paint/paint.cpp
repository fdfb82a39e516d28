#include "scene/paint/paint.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

#include "asset/paint/painted_texture.h"
#include "base/error.h"
#include "base/spelling.h"
#include "scene/paint/paintable_slot.h"

namespace oriel::scene {
namespace {

/// Of finding a texture's islands, and of one stroke.
constexpr double most_texel_visits = 1 << 30;

uint channel_mask(std::string_view letters) {
    constexpr std::string_view all = "rgba";
    if (letters.empty() || letters.find_first_not_of(all) != std::string_view::npos) {
        fail("channels is \"{:.20}\", but must be some of the letters r, g, b and a", letters);
    }
    uint mask = 0;
    for (const char letter : letters) mask |= 0xffu << all.find(letter) * 8;
    return mask;
}

void check_texel_visits(double visits) {
    if (visits <= most_texel_visits) return;
    fail("the texture repeats too often to be painted; paint one that covers the mesh about once");
}

/// One stroke on the parts of a model that have one of its materials.
class MaterialStroke {
public:
    MaterialStroke(const MeshRenderer& mesh_renderer, uint material, const PaintedPlacement& placement,
                   const BrushStroke& stroke)
        : flat_(*mesh_renderer.model->flat), placement_(placement), stroke_(stroke) {
        for (uint part = 0; part < flat_.parts.size(); ++part) {
            const bool has_triangles = flat_.parts[part].mesh->topology == Topology::triangles;
            if (has_triangles && flat_.material_of(flat_.parts[part], mesh_renderer.variant) == material)
                parts_.push_back(part);
        }
    }

    /// Returns null if the brush reaches no triangle. `unmapped` gets a node in reach that has no texture coordinates.
    std::shared_ptr<const MaterialAsset> paint(PaintableSlot& slot, const PaintStyle& style,
                                               std::string& unmapped) const {
        const std::vector<Reached> reached = find_reached();
        if (reached.empty()) return nullptr;
        std::shared_ptr<const PaintedTexture> earlier = as_painted(slot.slot().texture);
        if (earlier && !has_meshes_of(*earlier->canvas())) earlier.reset();
        const PaintCanvas::Meshes meshes = earlier ? earlier->canvas()->meshes : map_meshes(slot.slot());
        TextureStroke stroke{find_targets(reached, meshes, unmapped), style};
        if (stroke.targets.empty()) return nullptr;
        auto canvas = earlier ? earlier->canvas() : make_canvas(slot, meshes);
        return slot.with(
            std::make_shared<const PaintedTexture>(std::move(canvas), std::move(earlier), std::move(stroke)));
    }

private:
    /// One copy of a part, whose bounds the brush reaches.
    struct Reached {
        uint part = 0;
        dmat4 brush_from_mesh{1};
    };

    std::vector<Reached> find_reached() const {
        dmat4 brush_from_entity = placement_.world_from_entity;
        brush_from_entity[3] -= dvec4(stroke_.position, 0);
        for (int column = 0; column < 4; ++column) brush_from_entity[column] /= dvec4(dvec3(stroke_.radius), 1);
        std::vector<Reached> reached;
        for (const uint part : parts_) {
            const dmat4& model_from_piece = placement_.pose.pieces[flat_.parts[part].piece].model_from_piece;
            for (uint copy = 0; copy < count_copies(placement_.copies); ++copy) {
                const dmat4 entity_from_copy = placement_.copies ? placement_.copies->entity_from_copy[copy] : dmat4(1);
                const dmat4 brush_from_mesh = brush_from_entity * entity_from_copy * model_from_piece;
                if (reaches_brush(placement_.pose.part_bounds[part], brush_from_mesh))
                    reached.push_back({part, brush_from_mesh});
            }
        }
        return reached;
    }

    /// False once the mesh has been updated, or another variant gives the material to other parts.
    bool has_meshes_of(const PaintCanvas& canvas) const {
        std::set<std::shared_ptr<const ClusterMesh>> own;
        for (const uint part : parts_) own.insert(flat_.parts[part].mesh);
        return std::ranges::equal(own, std::views::keys(canvas.meshes));
    }

    PaintCanvas::Meshes map_meshes(const TextureSlot& slot) const {
        PaintCanvas::Meshes meshes;
        for (const uint part : parts_) {
            const std::shared_ptr<const ClusterMesh>& cooked = flat_.parts[part].mesh;
            if (meshes.contains(cooked)) continue;
            std::vector<PaintTriangle> triangles =
                map_triangles(*cooked, slot, slot.texture ? slot.texture->size : uvec2(stroke_.resolution));
            meshes[cooked] = std::make_shared<const PaintMesh>(std::move(triangles));
        }
        return meshes;
    }

    std::shared_ptr<const PaintMesh> posed(const ModelPart& part, const PaintMesh& rest) const {
        const MeshData deformed = flat_.deformed_mesh(placement_.pose, part);
        std::vector<PaintTriangle> triangles = rest.triangles();
        for (std::size_t corner = 0; corner < deformed.indices.size(); ++corner) {
            triangles[corner / 3].corners[corner % 3] = deformed.positions[deformed.indices[corner]];
        }
        return std::make_shared<const PaintMesh>(std::move(triangles));
    }

    std::vector<TextureStroke::Target> find_targets(std::span<const Reached> reached, const PaintCanvas::Meshes& meshes,
                                                    std::string& unmapped) const {
        std::vector<TextureStroke::Target> targets;
        double visits = 0;
        std::map<uint, std::shared_ptr<const PaintMesh>> shown;  // by part, because its copies share a pose
        for (const auto& [index, brush_from_mesh] : reached) {
            const ModelPart& part = flat_.parts[index];
            const std::shared_ptr<const PaintMesh>& rest = meshes.at(part.mesh);
            if (rest->triangles().empty()) {
                unmapped = flat_.node_reference(flat_.pieces[part.piece].node);
                continue;
            }
            std::shared_ptr<const PaintMesh>& mesh = shown[index];
            if (!mesh) mesh = part.deforms ? posed(part, *rest) : rest;
            const auto touched = std::make_shared<const PaintMesh>(mesh->within_brush(brush_from_mesh));
            if (touched->triangles().empty()) continue;
            check_texel_visits(visits += touched->texel_visits());
            // A rigid mesh is shared by all strokes. Of a pose, a stroke keeps only what it touches.
            targets.push_back(part.deforms ? TextureStroke::Target{touched}
                                           : TextureStroke::Target{rest, brush_from_mesh});
        }
        return targets;
    }

    std::shared_ptr<const PaintCanvas> make_canvas(PaintableSlot& slot, const PaintCanvas::Meshes& meshes) const {
        std::vector<std::shared_ptr<const PaintMesh>> mapped;
        double visits = 0;
        for (const auto& [cooked, mesh] : meshes)
            check_texel_visits(visits += mapped.emplace_back(mesh)->texel_visits());
        const std::shared_ptr<const TextureData> base = slot.make_base(stroke_.resolution);
        return std::make_shared<const PaintCanvas>(base, slot.alpha(), meshes,
                                                   PaintLayout(base->size, slot.slot().sampler, mapped));
    }

    const FlatModel& flat_;
    const PaintedPlacement& placement_;
    const BrushStroke& stroke_;
    std::vector<uint> parts_;
};

PaintableSlot slot_of(const MeshRenderer& mesh_renderer, uint material) {
    const std::shared_ptr<const MaterialAsset>& asset = mesh_renderer.override_of(material);
    return {asset ? *asset->current() : *mesh_renderer.model->flat->materials[material], asset};
}

}  // namespace

std::vector<std::string> paintable_textures(const MeshRenderer& mesh_renderer) {
    std::vector<std::string> names;
    for (uint material = 0; material < mesh_renderer.model->flat->materials.size(); ++material) {
        for (std::string& name : slot_of(mesh_renderer, material).names()) {
            if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
        }
    }
    return names;
}

std::optional<MeshRenderer> paint(const MeshRenderer& mesh_renderer, const PaintedPlacement& placement,
                                  const BrushStroke& stroke) {
    const FlatModel& flat = *mesh_renderer.model->flat;
    const PaintStyle style{stroke.color, float(stroke.hardness), float(stroke.strength), channel_mask(stroke.channels)};
    std::vector<uint> materials(flat.materials.size());
    std::iota(materials.begin(), materials.end(), 0u);
    if (!stroke.material.empty()) materials = flat.find_materials(stroke.material);

    MeshRenderer painted = mesh_renderer;
    std::vector<std::string> names;
    std::string unmapped;
    bool has_texture = materials.empty();
    for (const uint material : materials) {
        PaintableSlot slot = slot_of(mesh_renderer, material);
        if (!slot.select(stroke.texture)) {
            names = slot.names();
            continue;
        }
        has_texture = true;
        auto own = MaterialStroke(mesh_renderer, material, placement, stroke).paint(slot, style, unmapped);
        const bool is_only = flat.materials.size() == 1 && mesh_renderer.by_material.empty();
        if (own) (is_only ? painted.material : painted.by_material[material]) = std::move(own);
    }
    if (!has_texture) {
        fail("no material has a texture \"{:.100}\"; {}", stroke.texture,
             names.empty() ? "a graph needs one to be painted" : suggest(stroke.texture, names));
    }
    if (painted != mesh_renderer) return painted;
    if (!unmapped.empty())
        fail("the mesh of the node \"{:.100}\" has no texture coordinates, so it cannot be painted", unmapped);
    return std::nullopt;
}

}  // namespace oriel::scene

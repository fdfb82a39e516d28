#include "asset/model/material.h"

#include "asset/material_graph/material_graph.h"
#include "asset/model/shadow_transparency.h"

namespace oriel {

bool has_lobes(const MaterialData& material) {
    if (material.master == MasterMaterial::unlit) return false;
    if (material.graph) return material.graph->has_lobes;
    const MaterialLobes& lobes = material.lobes;
    const MaterialLobes plain;
    return lobes.ior != plain.ior || lobes.specular != plain.specular || lobes.specular_color != plain.specular_color ||
           lobes.specular_texture.texture || lobes.specular_color_texture.texture || lobes.clearcoat > 0 ||
           lobes.sheen_color != plain.sheen_color || lobes.anisotropy > 0 || lobes.iridescence > 0 ||
           lobes.transmission > 0 || lobes.diffuse_transmission > 0;
}

bool transmits(const MaterialData& material) {
    return has_lobes(material) && (material.graph ? material.graph->transmits : material.lobes.transmission > 0);
}

bool emits(const MaterialData& material) {
    return material.graph ? material.graph->emits : material.emissive != vec3(0);
}

std::uint64_t kind_of(const MaterialData& material) {
    std::uint64_t kind = material.graph ? material.graph->hash >> 13 | 1 : 0;
    kind = kind << 4 | uint(material.blending) << 2 | uint(shadow_transparency(material));
    for (const bool trait : {material.master == MasterMaterial::unlit, material.alpha_masked, material.double_sided,
                             has_lobes(material), transmits(material), material.terrain != nullptr}) {
        kind = kind << 1 | uint(trait);
    }
    return kind;
}

}  // namespace oriel

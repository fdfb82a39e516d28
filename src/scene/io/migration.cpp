#include "scene/io/migration.h"

#include <algorithm>

namespace oriel::scene {
namespace {

bool has_own_keys(const MaterialComponent* material) {
    return material->file.empty() && material->graph.empty();
}

bool may_be_thick(const MaterialComponent& material, MaterialLoader& loader) {
    if (has_own_keys(&material)) return material.lobes.thickness > 0;
    try {
        const std::shared_ptr<const MaterialData> data = loader.load(material, "")->current();
        return transmits(*data) && (data->graph || data->lobes.thickness > 0);
    } catch (const Error&) {
        return true;  // it is reported where it is loaded, and may come back
    }
}

bool keep_thickness(ShapeComponent& shape, std::vector<MaterialComponent*> materials, MaterialLoader& loader) {
    const float side = shape.longest_side();
    std::erase_if(materials, [&](const MaterialComponent* material) { return !may_be_thick(*material, loader); });
    if (materials.empty() || side == 1 || side == 0) return false;
    if (std::ranges::all_of(materials, has_own_keys)) {
        for (MaterialComponent* material : materials)
            material->lobes.thickness = std::min(material->lobes.thickness * side, 1e9f);
    } else {
        shape.thickness_unit = side;
    }
    return true;
}

bool migrate(GenusComponent& genus, MaterialLoader& loader) {
    if (!genus.material) return false;
    if (genus.shape) return keep_thickness(*genus.shape, {&*genus.material}, loader);
    bool changed = false;
    // Levels share their material, so each keeps its own unit.
    for (LodComponent& level : genus.lods) {
        if (!level.shape || level.shape->longest_side() == 0 || !may_be_thick(*genus.material, loader)) continue;
        level.shape->thickness_unit = level.shape->longest_side();
        changed = true;
    }
    return changed;
}

}  // namespace

bool migrate_from_format_1(Entity& entry, MaterialLoader& materials) {
    bool changed = false;
    if (entry.shape) {
        std::vector<MaterialComponent*> own;
        if (entry.material) own.push_back(&*entry.material);
        for (NamedMaterial& named : entry.materials) {
            if (named.material) own.push_back(&*named.material);
        }
        changed = keep_thickness(*entry.shape, std::move(own), materials);
    }
    for (GenusComponent& genus : entry.scatter ? std::span(entry.scatter->genera) : std::span<GenusComponent>()) {
        changed |= migrate(genus, materials);
    }
    return changed;
}

}  // namespace oriel::scene

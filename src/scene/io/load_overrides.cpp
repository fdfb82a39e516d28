// The materials that an entity's "override" keys make of its model's.
#include "base/field_io.h"
#include "scene/io/entity_loader.h"

namespace oriel::scene {
namespace {

/// An entity with only the overrides of another.
Entity overrides_in(const Entity& entry) {
    Entity keys;
    keys.override = entry.override;
    std::ranges::copy_if(entry.materials, std::back_inserter(keys.materials),
                         [](const NamedMaterial& named) { return named.override.has_value(); });
    return keys;
}

std::string text_of_overrides(const Entity& keys) {
    return write_fields(table_of<Entity>(), &keys);
}

}  // namespace

std::shared_ptr<const MaterialOverrides> EntityLoader::load_overrides(const Entity& entry,
                                                                      const MeshRenderer& mesh_renderer,
                                                                      const std::string& place,
                                                                      const Earlier& earlier) {
    if (!entry.override &&
        std::ranges::none_of(entry.materials, [](const NamedMaterial& named) { return named.override.has_value(); }))
        return nullptr;
    if (entry.material)
        warnings_.push_back(place + "/material replaces all of the model's materials, so \"override\" changes nothing");
    Entity keys = overrides_in(entry);
    resolve_files(table_of<Entity>(), &keys, folder_, options_.confine_to);
    const std::string text = text_of_overrides(keys);
    const std::optional<MeshRenderer>& before = earlier.snapshot.mesh_renderer;
    if (before && before->model == mesh_renderer.model && text == text_of_overrides(overrides_in(earlier.entry)))
        return before->overrides;
    if (before && entry.override && !mesh_renderer.by_material.empty())
        warnings_.push_back(place + "/override does not reach the materials that are replaced or painted");
    std::shared_ptr<const MaterialOverrides>& known = overrides_[{mesh_renderer.model, text}];
    if (known) return known;

    const FlatModel& flat = *mesh_renderer.model->flat;
    std::map<uint, std::pair<MaterialOverride, std::string>> by_slot;  // with the place of its last keys
    for (uint slot = 0; entry.override && slot < flat.materials.size(); ++slot)
        by_slot[slot] = {*entry.override, place + "/override"};
    for (std::size_t i = 0; i < entry.materials.size(); ++i) {
        const auto& [name, material, own] = entry.materials[i];
        if (!own) continue;
        const std::string inner = fmt::format("{}/materials/{}", place, i);
        for (const uint slot : referred_from(inner + "/name", [&] { return flat.find_materials(name); })) {
            by_slot[slot].first.add(*own);
            by_slot[slot].second = inner + "/override";
        }
    }
    MaterialOverrides overrides{std::move(keys.override), std::move(keys.materials)};
    for (const auto& [slot, changes] : by_slot) {
        const MaterialData& original = *flat.materials[slot];
        if (!original.graph) overrides.changed[slot] = materials_.load_changed(original, changes.first, changes.second);
    }
    return known = std::make_shared<const MaterialOverrides>(std::move(overrides));
}

}  // namespace oriel::scene

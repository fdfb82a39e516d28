#include "scene/io/load_materials.h"

namespace oriel::scene {

namespace fs = std::filesystem;

std::shared_ptr<const MaterialAsset> MaterialLoader::load(const MaterialComponent& entry, const std::string& place,
                                                          bool alpha_blended) {
    for (const LoadedAssets::Material& known : loaded_.materials) {
        if (known.entry == entry && known.alpha_blended == alpha_blended) return known.asset;
    }
    if (!entry.file.empty()) return from_model(entry, place);
    if (!entry.graph.empty()) return from_graph(entry, place);
    if (!entry.parameters.empty() || !entry.textures.empty() || !entry.graph_folder.empty()) {
        fail("{} has \"parameters\", \"textures\" or \"graph_folder\", which need a \"graph\" beside them", place);
    }
    return from_keys(entry, place, alpha_blended);
}

std::shared_ptr<const MaterialAsset> MaterialLoader::from_keys(MaterialComponent entry, const std::string& place,
                                                               bool alpha_blended) {
    check_ior(entry.lobes.ior, place + "/lobes/ior");
    MaterialData material = make_material(entry);
    MaterialAsset::Textures textures;
    for (const TextureKey& key : texture_keys(entry, alpha_blended)) {
        TextureSlot& slot = *texture_slots(material)[textures.size()];
        textures.emplace_back();
        if (key.file->empty()) continue;
        textures.back() = load_texture(key, place);
        slot = {.texture = textures.back()->data, .transform = mat3x2(entry.uv_scale.x, 0, 0, entry.uv_scale.y, 0, 0)};
    }
    return std::make_shared<MaterialAsset>(material, std::move(textures));
}

std::shared_ptr<const MaterialAsset> MaterialLoader::load_changed(const MaterialData& original,
                                                                  const MaterialOverride& keys,
                                                                  const std::string& place) {
    MaterialComponent entry = describe_factors(original);
    keys.apply(table_of<MaterialComponent>(), &entry);
    keys.lobes.apply(table_of<LobesComponent>(), &entry.lobes);
    check_ior(entry.lobes.ior, place + "/lobes/ior");
    MaterialData material = make_material(entry);
    material.name = original.name;
    material.lobes.clearcoat_normal_scale = original.lobes.clearcoat_normal_scale;
    material.lobes.iridescence_thickness.x = original.lobes.iridescence_thickness.x;
    const std::vector<TextureSlot*> slots = all_slots(material);
    const std::vector<const TextureSlot*> own_slots = all_slots(original);
    for (std::size_t i = 0; i < slots.size(); ++i) *slots[i] = *own_slots[i];

    MaterialAsset::Textures textures;
    for (const TextureKey& key : texture_keys(entry, false)) {
        TextureSlot& slot = *slots[textures.size()];
        textures.emplace_back();
        if (!keys.values.contains(key.name)) continue;
        slot.texture.reset();
        if (key.file->empty()) continue;
        textures.back() = load_texture(key, place);
        slot.texture = textures.back()->data;
    }
    for (TextureSlot* slot : slots)
        slot->transform = glm::mat2(entry.uv_scale.x, 0, 0, entry.uv_scale.y) * slot->transform;
    return std::make_shared<MaterialAsset>(material, std::move(textures));
}

std::shared_ptr<const TextureAsset> MaterialLoader::load_texture(const TextureKey& key, const std::string& place) {
    return referred_from(fmt::format("{}/{}", place, key.name),
                         [&] { return loaded_.textures->load(find(*key.file), key.srgb, key.alpha); });
}

std::shared_ptr<const MaterialAsset> MaterialLoader::from_model(const MaterialComponent& entry,
                                                                const std::string& place) {
    if (entry != MaterialComponent{.file = entry.file}) fail("{} has \"file\" and other keys; keep one kind", place);
    const auto model = referred_from(place + "/file", [&] { return model_at_(find(entry.file)); });
    if (model->flat->materials.empty()) fail("{}/file: {} has no material in use", place, entry.file);
    const auto material = std::make_shared<MaterialAsset>(*model->flat->materials.front());
    material->file = model->file;
    return material;
}

std::shared_ptr<const MaterialAsset> MaterialLoader::from_graph(const MaterialComponent& entry,
                                                                const std::string& place) {
    if (entry != MaterialComponent{.graph = entry.graph,
                                   .graph_folder = entry.graph_folder,
                                   .parameters = entry.parameters,
                                   .textures = entry.textures}) {
        fail("{} has \"graph\" and keys that a graph replaces; set its \"parameters\" instead", place);
    }
    const fs::path file = referred_from(place + "/graph", [&] { return find(entry.graph); });
    const fs::path folder = entry.graph_folder.empty() ? file.parent_path() : find(entry.graph_folder);
    std::shared_ptr<GraphAsset>& graph = loaded_.graph(file, folder);
    if (!graph)
        graph = referred_from(place + "/graph", [&] { return GraphAsset::load(file, folder, loaded_.textures); });

    const std::shared_ptr<const GraphVersion> version = graph->version();
    GraphInstance instance{graph, entry.parameters};
    for (const auto& [name, image] : entry.textures) {
        instance.textures[name] = referred_from(fmt::format("{}/textures/{}", place, name), [&] {
            return loaded_.textures->load(find(image), version->reads_color(name));
        });
    }
    const std::vector<std::string> faults = version->remove_misfits(instance);
    if (!faults.empty()) fail("{}: {}", place, faults.front());
    return std::make_shared<MaterialAsset>(MaterialData{}, MaterialAsset::Textures{}, std::move(instance));
}

}  // namespace oriel::scene

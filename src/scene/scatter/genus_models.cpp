#include "scene/scatter/genus_models.h"

#include <algorithm>

#include "asset/cook/baked/baked.h"
#include "base/field_io.h"
#include "base/parallel.h"
#include "scene/assets/shape_model.h"
#include "scene/io/load.h"
#include "scene/io/saved_files.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_lods = 4;

/// Equal for two that name the same model.
std::string key_of(LodComponent level) {
    level.distance.reset();
    return write_fields(table_of<LodComponent>(), &level);
}

int source_count(const auto& entry) {
    return int(!entry.model.empty()) + int(entry.nature.has_value()) + int(entry.shape.has_value());
}

void check_levels(const GenusComponent& genus, const std::string& place) {
    if (source_count(genus) + int(!genus.lods.empty()) != 1)
        fail("{} needs just one of \"model\", \"nature\", \"shape\" and \"lods\"", place);
    if (genus.lods.size() > max_lods)
        fail("{}/lods has {} entries, but the limit is {}", place, genus.lods.size(), max_lods);
    float from = 0;
    for (std::size_t i = 0; i < genus.lods.size(); ++i) {
        const LodComponent& level = genus.lods[i];
        if (source_count(level) != 1)
            fail("{}/lods/{} needs just one of \"model\", \"nature\" and \"shape\"", place, i);
        if (i + 1 == genus.lods.size()) {
            if (level.distance)
                fail("{}/lods/{} is the last, and ends at its genus's \"distance\"; move that there", place, i);
        } else if (!level.distance || *level.distance <= from) {
            fail("{}/lods/{} needs a \"distance\" above {}", place, i, from);
        }
        from = level.distance.value_or(from);
    }
}

class LookLoader {
public:
    LookLoader(const ScatterSources& sources, const Scatter* before)
        : sources_(sources),
          detail_(sources.options.lod ? Detail::all_levels : Detail::source_only),
          own_assets_(sources.options.confine_to),
          own_materials_(sources.folder, own_assets_, [this](const fs::path& path) { return model_at(path); }) {
        for (std::size_t i = 0; before && i < before->mesh_renderers.size(); ++i) {
            const GenusComponent& genus = before->rules.genera[i];
            const std::vector<LodComponent> levels = levels_of(genus);
            for (std::size_t level = 0; level < levels.size(); ++level)
                models_[key_of(levels[level])] = before->mesh_renderers[i][level].model;
            if (genus.material) materials_.emplace_back(*genus.material, before->mesh_renderers[i].front().material);
        }
    }

    /// Growing a tree takes far longer than all else, so they are grown side by side.
    void grow(std::span<const GenusComponent> genera) {
        std::vector<std::pair<NatureSettings, std::shared_ptr<const ModelAsset>*>> wanted;
        for (const GenusComponent& genus : genera) {
            for (const LodComponent& level : levels_of(genus)) {
                if (!level.nature) continue;
                const auto [entry, is_new] = models_.try_emplace(key_of(level));
                if (is_new) wanted.emplace_back(*level.nature, &entry->second);
            }
        }
        parallel_for(wanted.size(),
                     [&](std::size_t i) { *wanted[i].second = make_nature_model(wanted[i].first, detail_); });
    }

    std::vector<MeshRenderer> mesh_renderers_of(const GenusComponent& genus, const std::string& place) {
        const auto material = genus.material ? material_of(*genus.material, place + "/material") : nullptr;
        std::vector<MeshRenderer> mesh_renderers;
        for (const LodComponent& level : levels_of(genus)) {
            mesh_renderers.push_back(
                {model_of(level, genus.lods.empty() ? place : fmt::format("{}/lods/{}", place, mesh_renderers.size())),
                 material});
        }
        return mesh_renderers;
    }

private:
    std::shared_ptr<const ModelAsset> model_at(const fs::path& path) const {
        return sources_.model_at ? sources_.model_at(path) : load_model_asset(path, sources_.options);
    }

    std::shared_ptr<const ModelAsset> model_of(const LodComponent& level, const std::string& place) {
        std::shared_ptr<const ModelAsset>& model = models_[key_of(level)];
        if (model) return model;
        if (level.shape) {
            check_shape(*level.shape, place + "/shape");
            return model = make_shape_model(*level.shape, detail_);
        }
        model = referred_from(place + "/model", [&] { return model_at(level.model); });
        if (model->flat->parts.empty()) fail("{}/model: {} has nothing to draw", place, level.model);
        if (std::ranges::any_of(model->flat->parts, &ModelPart::deforms)) {
            fail("{}/model: {} has a skin or morph targets, but scattered models must be rigid", place, level.model);
        }
        return model;
    }

    std::shared_ptr<const MaterialAsset> material_of(const MaterialComponent& entry, const std::string& place) {
        for (const auto& [known, asset] : materials_) {
            if (known == entry) return asset;
        }
        MaterialLoader& loader = sources_.materials ? *sources_.materials : own_materials_;
        return materials_.emplace_back(entry, loader.load(entry, place)).second;
    }

    const ScatterSources& sources_;
    Detail detail_;
    LoadedAssets own_assets_;
    MaterialLoader own_materials_;
    std::map<std::string, std::shared_ptr<const ModelAsset>> models_;
    std::vector<std::pair<MaterialComponent, std::shared_ptr<const MaterialAsset>>> materials_;
};

}  // namespace

std::vector<LodComponent> levels_of(const GenusComponent& genus) {
    return genus.lods.empty() ? std::vector<LodComponent>{{genus.model, genus.nature, genus.shape}} : genus.lods;
}

std::vector<std::vector<MeshRenderer>> load_genus_models(std::span<const GenusComponent> genera,
                                                         const std::string& place, const ScatterSources& sources,
                                                         const Scatter* before) {
    const auto place_of = [&](std::size_t genus) { return fmt::format("{}/genera/{}", place, genus); };
    for (std::size_t i = 0; i < genera.size(); ++i) check_levels(genera[i], place_of(i));
    LookLoader loader(sources, before);
    loader.grow(genera);
    std::vector<std::vector<MeshRenderer>> mesh_renderers;
    for (const GenusComponent& genus : genera)
        mesh_renderers.push_back(loader.mesh_renderers_of(genus, place_of(mesh_renderers.size())));
    return mesh_renderers;
}

void refer_to_genus_models(GenusComponent& genus, std::span<const MeshRenderer> mesh_renderers, SavedFiles& files) {
    for (std::size_t level = 0; level < mesh_renderers.size(); ++level) {
        std::string& name = genus.lods.empty() ? genus.model : genus.lods[level].model;
        if (!name.empty()) name = files.model(mesh_renderers[level].model);
    }
    if (genus.material) genus.material = files.material(mesh_renderers.front().material, "a scatter");
}

}  // namespace oriel::scene

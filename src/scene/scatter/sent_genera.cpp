#include "scene/scatter/sent_genera.h"

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <utility>

namespace oriel::scene {
namespace {

bool same_data(const ScatterModel& a, const ScatterModel& b) {
    const auto of_part = [](const ScatterModel::MeshPart& part) {
        return std::tie(part.mesh, part.material, part.distances, part.traits);
    };
    const auto of_genus = [](const ScatterModel& genus) {
        return std::tie(genus.shrinking, genus.lean, genus.gust_hertz, genus.casts_shadows, genus.object_id);
    };
    return of_genus(a) == of_genus(b) && std::ranges::equal(a.parts, b.parts, {}, of_part, of_part);
}

}  // namespace

SentGenera::SentGenera(Channel& channel, const Scatter& scatter, const ScatterOwner& owner)
    : channel_(channel), shapes_(std::make_shared<const std::vector<GenusShape>>(shapes_of(scatter))) {
    for (std::size_t index = 0; index < scatter.mesh_renderers.size(); ++index) {
        ids_.push_back(channel_.scatter_model_ids.take());
        genera_.push_back(acquire(scatter, index, owner));
        channel_.commands.emplace_back(command::AddScatterModel{ids_.back(), genera_.back().data});
    }
}

SentGenera::Genus SentGenera::acquire(const Scatter& scatter, std::size_t index, const ScatterOwner& owner) {
    const GenusComponent& rules = scatter.rules.genera[index];
    const WindComponent& wind = scatter.rules.wind;
    const std::vector<MeshRenderer>& mesh_renderers = scatter.mesh_renderers[index];
    const float direction = glm::radians(wind.direction);
    Genus genus{.data = {.shrinking = {rules.distance * (1 - rules.shrink), rules.distance},
                         .lean = wind.strength * rules.sway * vec2(std::cos(direction), -std::sin(direction)),
                         .gust_hertz = wind.frequency,
                         .casts_shadows = rules.casts_shadows && owner.state.casts_shadows,
                         .object_id = owner.object_id},
                .material = mesh_renderers.front().material ? mesh_renderers.front().material->current() : nullptr};
    float from = 0;
    for (std::size_t level = 0; level < mesh_renderers.size(); ++level) {
        const float until =
            level + 1 < mesh_renderers.size() ? std::min(*rules.lods[level].distance, rules.distance) : rules.distance;
        const auto& [frozen, resolved] =
            *genus.levels.emplace_back(&channel_.assets.acquire(FrozenMeshRenderer(mesh_renderers[level])));
        Traits traits = owner.state.traits;
        traits.shape_size = mesh_renderers[level].model->shape_size();
        for (std::size_t part = 0; part < resolved.parts.size(); ++part) {
            const dmat4& model_from_part = frozen.flat->rest.pieces[frozen.flat->parts[part].piece].model_from_piece;
            genus.data.parts.push_back(
                {resolved.parts[part].mesh, resolved.parts[part].material, model_from_part, {from, until}, traits});
        }
        from = until;
    }
    return genus;
}

void SentGenera::release(const Genus& genus) {
    for (AssetCache::Entry* level : genus.levels) channel_.assets.release(*level);
}

bool SentGenera::fits(const Scatter& scatter) const {
    const auto same_model = [](const AssetCache::Entry* sent, const MeshRenderer& mesh_renderer) {
        return sent->first.flat == mesh_renderer.model->flat;
    };
    const auto same_models = [&](const Genus& genus, const std::vector<MeshRenderer>& mesh_renderers) {
        return std::ranges::equal(genus.levels, mesh_renderers, same_model);
    };
    return std::ranges::equal(genera_, scatter.mesh_renderers, same_models) && *shapes_ == shapes_of(scatter);
}

bool SentGenera::refresh(const Scatter& scatter, const ScatterOwner& owner) {
    bool changed = false;
    for (std::size_t index = 0; index < genera_.size(); ++index) {
        const Genus before = std::exchange(genera_[index], acquire(scatter, index, owner));
        const Genus& now = genera_[index];
        const bool is_same = same_data(before.data, now.data);
        if (!is_same) channel_.commands.emplace_back(command::AddScatterModel{ids_[index], now.data});
        changed |= !is_same || before.material != now.material;
        release(before);
    }
    return changed;
}

void SentGenera::remove() {
    for (const ScatterModelId id : std::exchange(ids_, {})) {
        channel_.commands.emplace_back(command::RemoveScatterModel{id});
        channel_.scatter_model_ids.give_back(id);
    }
    for (const Genus& genus : std::exchange(genera_, {})) release(genus);
}

bool SentGenera::cast_shadows() const {
    return std::ranges::any_of(genera_, [](const Genus& genus) { return genus.data.casts_shadows; });
}

bool SentGenera::shadows_move() const {
    return std::ranges::any_of(genera_, [](const Genus& genus) {
        const bool sways = genus.data.lean != vec2(0) && genus.data.gust_hertz > 0;
        return genus.data.casts_shadows && (sways || genus.levels.front()->first.shape_moves);
    });
}

}  // namespace oriel::scene

#include "scene/sync/material_gate.h"

namespace oriel::scene {

void MaterialGate::begin(bool may_defer) {
    may_defer_ = may_defer;
    held_entities = 0;
    admitted_.clear();
    const bool is_ready = upcoming_ && upcoming_->is_ready;
    if (may_defer && !is_ready) return;
    if (is_ready) {
        for (const auto& material : upcoming_->materials) known_.insert(kind_of(*material));
    }
    upcoming_.reset();
    refused_.clear();
    ++round_;
}

bool MaterialGate::admits(const FrozenMeshRenderer& mesh_renderer, bool can_wait) {
    if (admitted_.contains(&mesh_renderer)) return true;
    const FlatModel& flat = *mesh_renderer.flat;
    bool is_admitted = true;
    for (const ModelPart& part : flat.parts) {
        const uint slot = flat.material_of(part, mesh_renderer.source.variant);
        const std::shared_ptr<const MaterialAsset>& replacement = mesh_renderer.source.override_of(slot);
        const std::shared_ptr<const MaterialData> material =
            replacement ? replacement->current() : flat.materials[slot];
        const std::uint64_t kind = kind_of(*material);
        if (!may_defer_ || !can_wait) known_.insert(kind);
        if (known_.contains(kind)) continue;
        refused_.try_emplace(kind, material);
        is_admitted = false;
    }
    if (is_admitted) admitted_.insert(&mesh_renderer);
    return is_admitted;
}

std::shared_ptr<UpcomingMaterials> MaterialGate::upcoming() {
    if (!upcoming_ && !refused_.empty()) {
        upcoming_ = std::make_shared<UpcomingMaterials>();
        for (const auto& [kind, material] : refused_) upcoming_->materials.push_back(material);
    }
    return upcoming_;
}

}  // namespace oriel::scene

#include "scene/sync/component_extractor.h"

#include <map>
#include <span>

namespace oriel::scene {
namespace {

/// Sends the components of a type that has no commands of its own.
class ProxyExtractor : public ComponentExtractor {
public:
    ProxyExtractor(WorldId world, Channel& channel, uint slot) : world_(world), channel_(channel), slot_(slot) {}

    void send(const ExtractedComponent& component) override {
        const command::SetComponent now{.world = world_,
                                        .entity = component.entity,
                                        .proxy = component.item.type->proxy(component.item.value),
                                        .world_from_entity = component.world_from_entity,
                                        .order = component.order,
                                        .slot = slot_,
                                        .object_id = component.object_id,
                                        .visibility_layers = component.visibility_layers};
        if (command::SetComponent& sent = sent_[component.entity]; sent != now)
            channel_.commands.emplace_back(sent = now);
    }

    void remove(uint entity) override {
        if (sent_.erase(entity) != 0) channel_.commands.emplace_back(command::RemoveComponent{world_, entity, slot_});
    }

private:
    WorldId world_;
    Channel& channel_;
    uint slot_;
    std::map<uint, command::SetComponent> sent_;  // by entity
};

}  // namespace

void ComponentExtractors::send(uint entity, const Node& node, std::uint64_t serial,
                               const ComponentSet::Item& stand_in) {
    const std::span types = component_types();
    for (uint slot = 0; slot < types.size(); ++slot) {
        const ComponentType& type = *types[slot];
        std::unique_ptr<ComponentExtractor>& extractor = by_slot_[slot];
        const ComponentSet::Item* item = node.shown && type.is_extracted() ? node.components().find(type) : nullptr;
        if (item == nullptr) {
            if (extractor) extractor->remove(entity);
            continue;
        }
        if (!extractor) {
            extractor = type.make_extractor != nullptr ? type.make_extractor(world_, channel_)
                                                       : std::make_unique<ProxyExtractor>(world_, channel_, slot);
        }
        extractor->send({entity, stand_in.type == &type ? stand_in : *item, node.world_from_entity(), serial,
                         type.has_object_id ? node.extras->component_id : 0, node.extras->visibility_layers});
    }
}

void ComponentExtractors::release_assets() {
    for (const auto& extractor : by_slot_) {
        if (extractor) extractor->release_assets();
    }
}

void ComponentExtractors::recapture() {
    for (const auto& extractor : by_slot_) {
        if (extractor) extractor->recapture();
    }
}

std::vector<ViewProxy> ComponentExtractors::capture_views() const {
    std::vector<ViewProxy> views;
    for (const auto& extractor : by_slot_) {
        if (extractor) extractor->add_capture_views(views);
    }
    return views;
}

}  // namespace oriel::scene

#pragma once

#include <memory>
#include <vector>

#include "proxy/view.h"
#include "scene/sync/channel.h"
#include "scene/world/node.h"

namespace oriel::scene {

/// A component of an entity that is settled and shown.
struct ExtractedComponent {
    uint entity = 0;
    const ComponentSet::Item& item;
    dmat4 world_from_entity{1};
    std::uint64_t order = 0;  // of the entity's creation
    uint object_id = 0;       // 0 unless the component's type has object ids
    uint visibility_layers = 1;

    template <class C>
    const C& as() const {
        return *static_cast<const C*>(item.value.get());
    }
};

/// Remembers what one renderer has been sent of one world's components of one type, and sends what differs.
class ComponentExtractor {
public:
    virtual ~ComponentExtractor() = default;

    /// Sends a component, unless the renderer already has it as it is.
    virtual void send(const ExtractedComponent& component) = 0;
    /// Takes an entity's component from the renderer, if one was sent.
    virtual void remove(uint entity) = 0;
    /// Lets go of what the components hold in the asset cache. It is called once their world has been removed.
    virtual void release_assets() {}

    /// Has the components that capture their surroundings, as reflection probes do, capture them again.
    virtual void recapture() {}
    /// Appends views that see all that those captures do.
    virtual void add_capture_views(std::vector<ViewProxy>&) const {}
};

/// The extractors of all component types, for one world and one renderer.
class ComponentExtractors {
public:
    ComponentExtractors(WorldId world, Channel& channel)
        : world_(world), channel_(channel), by_slot_(component_types().size()) {}

    /// Sends what differs about the components of a settled entity, which may have been destroyed.
    /// A `stand_in` is sent in place of the entity's component of its type.
    void send(uint entity, const Node& node, std::uint64_t serial, const ComponentSet::Item& stand_in = {});

    // Each of these calls the function of the same name on every extractor.
    void release_assets();
    void recapture();
    std::vector<ViewProxy> capture_views() const;

private:
    WorldId world_;
    Channel& channel_;
    std::vector<std::unique_ptr<ComponentExtractor>> by_slot_;  // as `component_types`; null until one is needed
};

}  // namespace oriel::scene

#pragma once

#include "scene/components/component_type.h"
#include "scene/components/overlay/ui_layout.h"

namespace oriel::scene::component {

/// A UI document, laid out for the present state of the pointer and the focus.
struct Ui : UiProxy {
    using Entry = UiComponent;
    static const ComponentType component_type;

    OverlayFiles files;
    UiState state;
    std::vector<UiArea> areas;  // parents come before their children

    static Ui load(Entry entry, const ComponentSource& source, const Ui* earlier);
    /// The same document, laid out for another state.
    Ui in_state(UiState next) const;
    /// A HUD has no bounds.
    Box bounds(const dmat4& world_from_entity) const {
        return mode == UiMode::widget ? bounds_of(canvas, world_from_entity) : Box{};
    }
    static ComponentProxy proxy(const std::shared_ptr<const Ui>& self) { return ComponentProxy::of<UiProxy>(self); }
};

}  // namespace oriel::scene::component

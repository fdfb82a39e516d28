// Billboards and text. The renderer is sent each as a world-space canvas.
#pragma once

#include "proxy/overlays.h"
#include "scene/components/component_type.h"
#include "scene/components/overlay/overlay_files.h"

namespace oriel::scene::component {

struct Billboard : BillboardComponent {
    using Entry = BillboardComponent;
    static const ComponentType component_type;

    OverlayFiles files;
    WorldCanvas canvas;

    static Billboard load(Entry entry, const ComponentSource& source, const Billboard* earlier);
    Box bounds(const dmat4& world_from_entity) const { return bounds_of(canvas, world_from_entity); }
    static ComponentProxy proxy(const std::shared_ptr<const Billboard>& self) {
        return ComponentProxy::of<WorldCanvas>({self, &self->canvas});
    }
};

struct Text : TextComponent {
    using Entry = TextComponent;
    static const ComponentType component_type;

    OverlayFiles files;
    WorldCanvas canvas;

    static Text load(Entry entry, const ComponentSource& source, const Text* earlier);
    Box bounds(const dmat4& world_from_entity) const { return bounds_of(canvas, world_from_entity); }
    static ComponentProxy proxy(const std::shared_ptr<const Text>& self) {
        return ComponentProxy::of<WorldCanvas>({self, &self->canvas});
    }
};

}  // namespace oriel::scene::component

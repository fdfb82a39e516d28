#pragma once

#include "render/overlay/canvas.h"
#include "render/overlay/draw_list_images.h"
#include "render/visibility/visibility.h"

namespace oriel {

/// The overlays of a group of views. It lives while their frame is declared, and has no pass for what they lack.
class OverlayPasses {
public:
    /// Under TAA they are drawn after it, and so take no jitter.
    OverlayPasses(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const ViewGroup& group,
                  const OverlaySettings& settings, const DrawListImages& images, bool under_taa);

    /// Billboards, text and debug shapes, in a new image like `hdr`. With none, returns `hdr`.
    gpu::Image draw_on_hdr(const Visibility& visible, const gpu::Image& hdr, gpu::Buffer exposures);
    /// Widgets, HUDs and debug text.
    void draw_on_display(const Visibility& visible, gpu::Buffer display);
    /// An OverlayHit for each pixel; absent if there is nothing to hit.
    gpu::Buffer find_hits(const Visibility& visible, bool only_selected);

private:
    /// A world-space canvas, as one view sees it.
    struct CanvasInView {
        const DrawList* draw_list = nullptr;
        CanvasPlane plane;
        double ahead = 0;
        uint flags = 0;
        uint owner = 0;
        const UiProxy* widget = nullptr;  // null for a billboard or text
        bool is_selected = false;
    };

    std::vector<CanvasInView> canvases_in(uint view) const;
    void draw_widgets();
    void add_widget(Canvas& canvas, const CanvasInView& widget) const;
    PlacedCanvas place(Canvas& canvas);

    gpu::Graph& graph_;
    const SceneHandles& scene_;
    const ViewSet& views_;
    const ViewGroup& group_;
    const OverlaySettings& settings_;
    const DrawListImages& images_;
    bool under_taa_;
    std::vector<std::vector<CanvasInView>> canvases_;  // by view, in the order of drawing
    gpu::Buffer centred_views_;
    gpu::Image widget_atlas_;
    std::map<const DrawList*, uvec4> widget_texels_;
};

}  // namespace oriel

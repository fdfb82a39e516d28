#include "render/overlay/overlays.h"

#include <algorithm>

#include "base/error.h"
#include "render/core/hdr.h"
#include "shaders/draw_quads.h"

namespace oriel {
namespace {

/// Whether all four corners of a draw list lie beyond one side of a view, so that its letters need not be sent.
bool is_out_of_sight(const CanvasPlane& plane, vec2 size, const ViewProxy& view) {
    const dvec4 edges = edges_of(view);
    glm::bvec4 beyond(true);
    for (const dvec2& share : {dvec2(-0.25), dvec2(1.25, -0.25), dvec2(-0.25, 1.25), dvec2(1.25)}) {
        const dvec2 place = share * dvec2(size);
        const dvec3 point =
            (plane.origin + plane.right * place.x + plane.down * place.y - view.eye) * view.world_from_view;
        const dvec4 limits = edges * (view.lens.orthographic ? 1 : -point.z);
        beyond = beyond && glm::bvec4(point.x<limits.x, point.x> limits.y, point.y<limits.z, point.y> limits.w);
    }
    return glm::any(beyond);
}

/// Null unless the component is a UI document in this mode that draws something.
const UiProxy* document_in(const ComponentProxy& proxy, UiMode mode) {
    const auto* ui = proxy.get<UiProxy>();
    return ui != nullptr && ui->mode == mode && !ui->canvas.draw_list->primitives.empty() ? ui : nullptr;
}

}  // namespace

OverlayPasses::OverlayPasses(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const ViewGroup& group,
                             const OverlaySettings& settings, const DrawListImages& images, bool under_taa)
    : graph_(graph),
      scene_(scene),
      views_(views),
      group_(group),
      settings_(settings),
      images_(images),
      under_taa_(under_taa) {
    canvases_.reserve(views.count());
    for (uint view = 0; view < views.count(); ++view) canvases_.push_back(canvases_in(view));
}

std::vector<OverlayPasses::CanvasInView> OverlayPasses::canvases_in(uint index) const {
    std::vector<CanvasInView> all;
    if (!settings_.enabled) return all;
    const ViewProxy& view = group_.views[index];
    const ViewOverlays* own = group_.extras[index]->overlays.get();
    for (const auto& [place, held] : scene_.effects->of(view.world)) {
        if ((held.visibility_layers & view.visibility_mask) == 0) continue;
        const bool is_selected = own != nullptr && std::ranges::binary_search(own->selected_entities, held.entity);
        const auto add = [&](const WorldCanvas& world_canvas, const UiProxy* widget) {
            const CanvasPlane plane = plane_of(world_canvas, held.world_from_entity, view);
            if (world_canvas.draw_list->primitives.empty() ||
                is_out_of_sight(plane, world_canvas.draw_list->size, view))
                return;
            all.push_back({world_canvas.draw_list.get(), plane,
                           glm::dot(view.eye - dvec3(held.world_from_entity[3]), view.world_from_view[2]),
                           world_canvas.stand.depth_test ? quad_is_tested : 0, held.entity + 1, widget, is_selected});
        };
        if (const auto* sign = held.proxy.get<WorldCanvas>()) add(*sign, nullptr);
        if (const UiProxy* widget = document_in(held.proxy, UiMode::widget)) add(widget->canvas, widget);
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const CanvasInView& one) { return std::pair(one.flags, one.ahead); });
    return all;
}

PlacedCanvas OverlayPasses::place(Canvas& canvas) {
    if (!centred_views_) {
        std::vector<ViewRow> rows(views_.count());
        std::ranges::transform(group_.views, rows.begin(), make_view_row);
        centred_views_ = graph_.upload("overlay.views", rows);
    }
    return canvas.place(graph_, views_, centred_views_, under_taa_ ? centred_views_ : views_.table);
}

void OverlayPasses::draw_widgets() {
    if (widget_atlas_) return;
    std::vector<const DrawList*> draw_lists;
    std::vector<ViewProxy> textures;
    Canvas canvas;
    for (uint view = 0; view < views_.count(); ++view) {
        for (const CanvasInView& one : canvases_[view]) {
            if (!one.widget || !widget_texels_.try_emplace(one.draw_list).second) continue;
            const vec2 size = glm::max(one.draw_list->size, 1.0f);
            const dvec2 texels(glm::ceil(size * one.widget->scale));
            draw_lists.push_back(one.draw_list);
            canvas.begin_view(textures.emplace_back(ViewProxy{.size = texels}));
            canvas.add({.right = {texels.x / size.x, 0, 0}, .down = {0, texels.y / size.y, 0}},
                       one.draw_list->primitives, images_.of(*one.draw_list), quad_is_on_screen);
        }
    }
    if (draw_lists.empty()) return;
    ViewSet atlas;
    try {
        check_views(textures);
        atlas = upload_views(graph_, textures, textures, {}, [](WorldId) { return 0.0f; });
    } catch (const Error&) {
        fail("the textures of the {} widgets in sight do not fit in {}x{} pixels; lower their ui.scale",
             draw_lists.size(), max_view_size, max_view_size);
    }
    for (size_t index = 0; index < draw_lists.size(); ++index) {
        widget_texels_[draw_lists[index]] = {atlas.rows[index].atlas_offset, atlas.rows[index].size};
    }
    widget_atlas_ = graph_.create_image("widgets", {VK_FORMAT_R16G16B16A16_SFLOAT, atlas.atlas});
    const PlacedCanvas placed = canvas.place(graph_, atlas, atlas.table, atlas.table);
    graph_.compute("overlay.widgets", {shaders::draw_quads, shaders::DrawQuadsConstants{.onto = onto_nothing}},
                   atlas.pixels(), [=, target = widget_atlas_](gpu::Pass& pass) {
                       return DrawQuadsParameters{.tables = placed.read(pass), .target = pass.write(target)};
                   });
}

void OverlayPasses::add_widget(Canvas& canvas, const CanvasInView& widget) const {
    canvas.add_widget(widget.plane, widget.draw_list->size, widget_texels_.at(widget.draw_list), widget.flags,
                      widget.owner);
}

gpu::Image OverlayPasses::draw_on_hdr(const Visibility& visible, const gpu::Image& hdr, gpu::Buffer exposures) {
    size_t quads = 0;
    for (uint view = 0; view < views_.count(); ++view) {
        if (const auto& own = group_.extras[view]->overlays) quads += own->shapes.size();
        for (const CanvasInView& one : canvases_[view]) quads += one.widget ? 0 : one.draw_list->primitives.size();
    }
    if (quads == 0) return hdr;
    Canvas canvas;
    canvas.reserve(quads);
    for (uint view = 0; view < views_.count(); ++view) {
        canvas.begin_view(group_.views[view]);
        for (const bool tested : {true, false}) {
            if (const auto& own = group_.extras[view]->overlays) {
                for (const DebugShape& shape : own->shapes) {
                    if (shape.depth_test == tested) canvas.add(shape);
                }
            }
            for (const CanvasInView& one : canvases_[view]) {
                if (!one.widget && (one.flags != 0) == tested)
                    canvas.add(one.plane, one.draw_list->primitives, images_.of(*one.draw_list), one.flags);
            }
        }
    }
    const PlacedCanvas placed = place(canvas);
    const gpu::Image target = graph_.create_image("hdr with overlays", hdr.description);
    graph_.compute("overlay.world", {shaders::draw_quads, shaders::DrawQuadsConstants{.onto = onto_hdr}},
                   views_.pixels(), [=](gpu::Pass& pass) {
                       return DrawQuadsParameters{.tables = placed.read(pass),
                                                  .visibility = pass.read(visible.pixels),
                                                  .exposures = pass.read(exposures),
                                                  .source = pass.sample(hdr),
                                                  .target = pass.write(target),
                                                  .largest_value = largest_value(target)};
                   });
    return target;
}

void OverlayPasses::draw_on_display(const Visibility& visible, gpu::Buffer display) {
    draw_widgets();
    Canvas canvas;
    for (uint index = 0; index < views_.count(); ++index) {
        const ViewProxy& view = group_.views[index];
        canvas.begin_view(view);
        for (const CanvasInView& one : canvases_[index]) {
            if (one.widget) add_widget(canvas, one);
        }
        for (const bool modal : {false, true}) {
            for (const auto& [place, held] : scene_.effects->of(view.world)) {
                const UiProxy* hud = document_in(held.proxy, UiMode::hud);
                if (!settings_.enabled || !settings_.hud || hud == nullptr || hud->modal != modal ||
                    (held.visibility_layers & view.visibility_mask) == 0)
                    continue;
                const DrawList& draw_list = *hud->canvas.draw_list;
                canvas.add(plane_of_hud(*hud, draw_list, view.size), draw_list.primitives, images_.of(draw_list),
                           quad_is_on_screen);
            }
        }
        if (const auto& own = group_.extras[index]->overlays; own && own->text) {
            canvas.add({.right = {1, 0, 0}, .down = {0, 1, 0}}, own->text->primitives, images_.of(*own->text),
                       quad_is_on_screen);
        }
    }
    if (canvas.empty()) return;
    const PlacedCanvas placed = place(canvas);
    graph_.compute("overlay.screen", {shaders::draw_quads, shaders::DrawQuadsConstants{.onto = onto_display}},
                   views_.pixels(), [=, widgets = widget_atlas_](gpu::Pass& pass) {
                       return DrawQuadsParameters{.tables = placed.read(pass),
                                                  .visibility = pass.read(visible.pixels),
                                                  .display = pass.modify(display),
                                                  .widgets = pass.sample(widgets)};
                   });
}

gpu::Buffer OverlayPasses::find_hits(const Visibility& visible, bool only_selected) {
    draw_widgets();
    Canvas canvas;
    for (uint view = 0; view < views_.count(); ++view) {
        canvas.begin_view(group_.views[view]);
        for (const CanvasInView& one : canvases_[view]) {
            if (only_selected && !one.is_selected) continue;
            // Letters are too thin to hit, so a text counts as its rectangle.
            const bool is_image = one.draw_list->primitives.front().kind == PrimitiveKind::image;
            const Primitive whole{.kind = is_image ? PrimitiveKind::image : PrimitiveKind::box,
                                  .size = one.draw_list->size};
            if (one.widget) {
                add_widget(canvas, one);
            } else {
                canvas.add(one.plane, {&whole, 1}, images_.of(*one.draw_list), one.flags, one.owner);
            }
        }
    }
    if (canvas.empty()) return {};
    const PlacedCanvas placed = place(canvas);
    const gpu::Buffer hits = graph_.create_buffer("overlay hits", views_.atlas_pixels() * sizeof(OverlayHit));
    graph_.compute("overlay.hits", {shaders::draw_quads, shaders::DrawQuadsConstants{.onto = onto_hits}},
                   views_.pixels(), [=, widgets = widget_atlas_](gpu::Pass& pass) {
                       return DrawQuadsParameters{.tables = placed.read(pass),
                                                  .visibility = pass.read(visible.pixels),
                                                  .hits = pass.write(hits),
                                                  .widgets = pass.sample(widgets)};
                   });
    return hits;
}

}  // namespace oriel

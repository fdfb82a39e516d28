#include <oriel/ui.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "engine/internals.h"
#include "scene/components/overlay/ui.h"

namespace oriel::inline v1 {
namespace {

using scene::UiArea;
using scene::component::Ui;

struct Document {
    Entity entity;
    std::shared_ptr<const Ui> ui;
    dmat4 world_from_entity{1};
};

/// The visible documents in the order in which HUDs are drawn; if any is modal, only the last of those.
std::vector<Document> reachable_documents(const Scene& scene) {
    Internals::SceneState& state = *Internals::state(scene);
    const Settled world(state.world);
    std::vector<Document> documents;
    for (const uint index : world->holders<Ui>()) {
        const scene::Node& node = (*world)[index];
        const std::shared_ptr<const Ui> ui = node.components().share<Ui>();
        if (node.shown && ui->root.visible) {
            documents.push_back({Internals::entity(state.anchor, index), ui, node.world_from_entity()});
        }
    }
    for (const Document& document : std::views::reverse(documents)) {
        if (document.ui->modal) return {document};
    }
    return documents;
}

bool is_modal(const std::vector<Document>& documents) {
    return !documents.empty() && documents.front().ui->modal;
}

std::vector<std::string> buttons_of(const Entity& entity) {
    std::vector<std::string> ids;
    for (const UiArea& area : Internals::world(entity)[Internals::index(entity)].get<Ui>()->areas) {
        if (area.is_button && area.takes_pointer) ids.push_back(area.id);
    }
    return ids;
}

/// The topmost that takes the pointer at a place of the document, or null.
const UiArea* area_at(const Document& document, const dvec2& place) {
    for (const UiArea& area : std::views::reverse(document.ui->areas)) {
        const dvec2 own = place - dvec2(area.corner);
        if (area.takes_pointer && own.x >= 0 && own.y >= 0 && own.x < area.size.x && own.y < area.size.y) return &area;
    }
    return nullptr;
}

/// Through a place of a view, in pixels.
Ray ray_through(const ViewProxy& view, const dvec2& pixel) {
    const dvec4 edges = edges_of(view);
    const dvec2 across = glm::mix(dvec2(edges.x, edges.w), dvec2(edges.y, edges.z), pixel / dvec2(view.size));
    if (!view.lens.orthographic)
        return {to_public(view.eye), to_public(glm::normalize(view.world_from_view * dvec3(across, -1)))};
    return {to_public(view.eye + view.world_from_view * dvec3(across, 0)), to_public(-view.world_from_view[2])};
}

struct Touch {
    const UiArea* area = nullptr;
    std::pair<int, double> rank;  // the least lies on top
};

Touch touch_of(const Document& document, const Scene& scene, const ViewProxy& view, const dvec2& pixel) {
    const WorldCanvas& world_canvas = document.ui->canvas;
    if (document.ui->mode == UiMode::hud) {
        const CanvasPlane plane = plane_of_hud(*document.ui, *world_canvas.draw_list, view.size);
        return {area_at(document, (pixel - dvec2(plane.origin)) / plane.right.x), {0, 0}};
    }
    Ray ray = ray_through(view, pixel);
    const CanvasPlane plane = plane_of(world_canvas, document.world_from_entity, view);
    const dmat3 sides(plane.right, plane.down, -to_vector(ray.direction));
    if (glm::determinant(sides) == 0) return {};
    const dvec3 met = glm::inverse(sides) * (to_vector(ray.origin) - plane.origin);
    const bool is_on_it = met.z > 0 && met.x < world_canvas.draw_list->size.x && met.y < world_canvas.draw_list->size.y;
    const UiArea* area = is_on_it ? area_at(document, dvec2(met)) : nullptr;
    ray.length = met.z * 0.999;  // a wall that it hangs on does not hide it
    if (area == nullptr || (world_canvas.stand.depth_test && scene.cast_ray(ray))) return {};
    return {area, {world_canvas.stand.depth_test ? 2 : 1, met.z}};
}

}  // namespace

/// Has the two documents show the new state.
void UiInput::change(Target& held, const Target& next) {
    if (held == next) return;
    const Target before = std::exchange(held, next);
    for (const Entity& entity : {before.entity, held.entity}) {
        if (!entity.alive() || !entity.has_component("ui")) continue;
        const auto own = [&](const Target& target) { return target.entity == entity ? target.id : std::string(); };
        scene::World& world = Internals::world(entity);
        const uint index = Internals::index(entity);
        world.set_component(index, world[index].get<Ui>()->in_state({own(hovered_), own(pressed_), own(focused_)}));
    }
}

void UiInput::report(UiEventType type, const Target& target, std::string_view key) {
    if (target.entity.alive() && (!target.id.empty() || type == UiEventType::key)) {
        events_.push_back({type, target.entity, target.id, std::string(key)});
    }
}

void UiInput::drop_unreachable() {
    const std::vector<Document> documents = reachable_documents(scene_);
    for (Target* held : {&hovered_, &pressed_, &focused_}) {
        const auto found = std::ranges::find(documents, held->entity, &Document::entity);
        if (found != documents.end() && std::ranges::count(found->ui->areas, held->id, &UiArea::id) != 0) continue;
        if (held == &hovered_) report(UiEventType::leave, hovered_);
        change(*held, {});
    }
}

bool UiInput::move_pointer(const Camera& camera, Size size, double x, double y) {
    ViewProxy view = make_view_proxy(camera, size);
    view.is_z_up = Internals::state(scene_)->world.is_z_up();
    const std::vector<Document> documents = reachable_documents(scene_);
    const bool is_inside = x >= 0 && y >= 0 && x < size.width && y < size.height;
    Touch best;
    Target under;
    for (const Document& document : documents) {
        const Touch touch = is_inside ? touch_of(document, scene_, view, {x, y}) : Touch{};
        if (touch.area == nullptr || (best.area != nullptr && touch.rank > best.rank)) continue;
        best = touch;
        under = {document.entity, touch.area->reported_id};
    }
    if (under != hovered_) {
        report(UiEventType::leave, hovered_);
        change(hovered_, under);
        report(UiEventType::enter, hovered_);
    }
    return best.area != nullptr || took_press_ || is_modal(documents);
}

bool UiInput::press() {
    drop_unreachable();
    const bool modal = is_modal(reachable_documents(scene_));
    took_press_ = modal || hovered_.entity.alive();
    change(pressed_, hovered_);
    // Outside a menu a click gives no focus, or the game would lose its keys.
    const bool gives_focus =
        modal && hovered_.entity.alive() && std::ranges::count(buttons_of(hovered_.entity), hovered_.id) != 0;
    if (gives_focus || !modal) change(focused_, gives_focus ? hovered_ : Target{});
    return took_press_;
}

bool UiInput::release() {
    drop_unreachable();
    if (pressed_ == hovered_) report(UiEventType::click, pressed_);
    change(pressed_, {});
    return std::exchange(took_press_, false);
}

bool UiInput::key(std::string_view name) {
    drop_unreachable();
    const std::vector<Document> documents = reachable_documents(scene_);
    const Target target = is_modal(documents) ? Target{documents.front().entity, focused_.id} : focused_;
    if (!target.entity.alive()) return false;
    const std::vector<std::string> buttons = buttons_of(target.entity);
    const bool forward = name == "tab" || name == "down";
    if ((forward || name == "back_tab" || name == "up") && !buttons.empty()) {
        const auto at = size_t(std::ranges::find(buttons, target.id) - buttons.begin());
        const size_t next = forward ? (at + 1 < buttons.size() ? at + 1 : 0) : (at > 0 ? at : buttons.size()) - 1;
        change(focused_, {target.entity, buttons[next]});
    } else if ((name == "enter" || name == "space") && !target.id.empty()) {
        report(UiEventType::click, target);
    } else {
        report(UiEventType::key, target, name);
        if (name == "escape" && !is_modal(documents)) clear_focus();
    }
    return true;
}

void UiInput::focus(const Entity& entity, std::string_view id) {
    const scene::World& world = Internals::world(entity);
    const bool is_reachable = std::ranges::count(reachable_documents(scene_), entity, &Document::entity) != 0;
    if (!is_reachable || std::ranges::count(buttons_of(entity), id) == 0) {
        fail("{} has no visible button \"{}\" in this scene, or a modal document covers it",
             world.label(Internals::index(entity)), id);
    }
    change(focused_, {entity, std::string(id)});
}

void UiInput::clear_focus() {
    change(focused_, {});
}

std::vector<UiEvent> UiInput::take_events() {
    return std::exchange(events_, {});
}

}  // namespace oriel::inline v1

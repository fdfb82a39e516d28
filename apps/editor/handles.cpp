#include "editor/handles.h"

#include <utility>

#include "editor/theme.h"

namespace oriel::editor {
namespace {

std::optional<dvec3> on_track(const Handle& handle, const Scene& scene, const Lens& lens, const dvec2& pointer) {
    if (handle.track == Handle::Track::line) return lens.on_line(pointer, handle.position, handle.direction);
    if (handle.track == Handle::Track::ground) {
        if (const std::optional<RayHit> hit = hit_terrain(scene, lens, pointer)) return to_glm(hit->position);
    }
    // A plane that is seen edge on gives way to the one that faces the eye.
    const dvec3 to_eye = lens.to_eye(handle.position);
    const bool is_edge_on = std::abs(glm::dot(handle.direction, to_eye)) < 0.05;
    return lens.on_plane(pointer, handle.position, is_edge_on ? to_eye : handle.direction);
}

}  // namespace

std::vector<std::pair<Handle, dvec2>> HandleTool::shown(Document& document, const Lens& lens) {
    if (document.selection.all().size() != 1) return {};
    const Entity entity = *document.selection.lead();
    if (const std::pair source(entity, document.revision()); std::exchange(json_source_, source) != source) {
        json_ = Json::parse(entity.to_json());
    }
    const std::optional<dvec2> middle = lens.project(to_glm(entity.world_position()));
    std::vector<std::pair<Handle, dvec2>> all;
    for (Handle& handle : handles_of(entity, json_, lens, Terrains(document))) {
        const std::optional<dvec2> place = lens.project(handle.position);
        const bool is_end_on = handle.track == Handle::Track::line &&
                               std::abs(glm::dot(handle.direction, lens.to_eye(handle.position))) > 0.985;
        if (!place || is_end_on || (!handle.is_point && middle && glm::distance(*place, *middle) < em(1))) continue;
        all.emplace_back(std::move(handle), *place);
    }
    return all;
}

std::optional<Handle> HandleTool::handle_at(Document& document, const Lens& lens, const dvec2& pointer) {
    std::optional<Handle> nearest;
    double least = em(0.6f);
    for (auto& [handle, place] : shown(document, lens)) {
        if (glm::distance(place, pointer) >= least) continue;
        least = glm::distance(place, pointer);
        nearest = std::move(handle);
    }
    return nearest;
}

bool HandleTool::is_over_handle(Document& document, const Lens& lens, const dvec2& pointer) {
    return handle_at(document, lens, pointer).has_value();
}

void HandleTool::draw(Document& document, const Lens& lens, const std::optional<dvec2>& pointer) {
    const std::optional<Handle> pointed = pointer ? handle_at(document, lens, *pointer) : std::nullopt;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [handle, place] : shown(document, lens)) {
        const bool is_lit = pointed && pointed->position == handle.position;
        const float radius = em(handle.is_point ? 0.38f : 0.3f) * (is_lit ? 1.25f : 1);
        list.AddCircleFilled(on_screen(place), radius + em(0.1f), colors::canvas);
        list.AddCircleFilled(on_screen(place), radius,
                             is_lit            ? colors::lit
                             : handle.is_point ? colors::text
                                               : colors::selected);
    }
    if (grip_ && !grip_->readout.empty())
        ImGui::SetTooltip("%s: %s", grip_->handle.label.c_str(), grip_->readout.c_str());
    if (pointed) ImGui::SetTooltip("%s", pointed->label.c_str());
}

bool HandleTool::grab(Document& document, const Lens& lens, const dvec2& pointer) {
    const std::optional<Handle> handle = handle_at(document, lens, pointer);
    const std::optional<dvec3> start = handle ? on_track(*handle, document.scene(), lens, pointer) : std::nullopt;
    if (start) grip_ = {*document.selection.lead(), json_, *handle, *start, pointer};
    return start.has_value();
}

void HandleTool::drag(Document& document, const Lens& lens, const dvec2& pointer, Handle::Pull pull) {
    if (!grip_ || std::exchange(grip_->last, pointer) == pointer) return;
    const std::optional<dvec3> reached = on_track(grip_->handle, document.scene(), lens, pointer);
    if (!reached) return;
    pull.target = grip_->handle.position + *reached - grip_->start;
    Json json = grip_->json;
    grip_->readout = grip_->handle.apply(json, pull);
    document.change(grip_->entity, grip_->handle.label, [&](Entity& entity) {
        const Transform before = entity.transform();
        document.update(entity, json.dump()).set_rotation(before.rotation).set_scale(before.scale);
    });
}

}  // namespace oriel::editor

#include "editor/handles.h"

#include <utility>

#include "editor/commands.h"
#include "editor/keyframes.h"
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

void draw_handle(const Handle& handle, ImVec2 place, bool is_lit, bool is_chosen) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float radius = em(handle.look == Handle::Look::point ? 0.38f : 0.3f) * (is_lit ? 1.25f : 1);
    const ImU32 color = is_lit || is_chosen                 ? colors::lit
                        : handle.look == Handle::Look::size ? colors::selected
                                                            : colors::text;
    list.AddCircleFilled(place, radius + em(0.1f), colors::canvas);
    if (handle.look == Handle::Look::plus) {
        for (const ImVec2 arm : {ImVec2(radius * 0.8f, 1), ImVec2(1, radius * 0.8f)})
            list.AddRectFilled(place - arm, place + arm, color);
    } else {
        list.AddCircleFilled(place, radius, color);
    }
    if (is_chosen) list.AddCircle(place, radius + em(0.25f), colors::lit, 0, em(0.12f));
}

}  // namespace

HandleTool::Shown HandleTool::shown(Document& document, const Lens& lens) {
    if (document.selection.all().size() != 1) return {};
    const Entity entity = *document.selection.lead();
    if (const std::pair source(entity, document.revision());
        std::exchange(json_source_, source) != source || json_.contains("tracks")) {
        json_ = live_json(entity);
    }
    if (chosen_ && (chosen_->selection_revision != document.selection.revision() ||
                    chosen_->point_count != value_at(json_, "/spline/points").size()))
        chosen_.reset();
    const std::optional<dvec2> middle = lens.project(to_glm(entity.world_position()));
    Shown all;
    for (Handle& handle : handles_of(entity, json_, lens, Terrains(document))) {
        const std::optional<dvec2> place = lens.project(handle.position);
        const bool is_end_on = handle.track == Handle::Track::line &&
                               std::abs(glm::dot(handle.direction, lens.to_eye(handle.position))) > 0.985;
        if (!place || is_end_on ||
            (handle.look == Handle::Look::size && middle && glm::distance(*place, *middle) < em(1)))
            continue;
        all.emplace_back(std::move(handle), *place);
    }
    return all;
}

std::optional<Handle> HandleTool::handle_at(const Shown& all, const dvec2& pointer) {
    std::optional<Handle> nearest;
    double least = em(0.6f);
    for (const auto& [handle, place] : all) {
        if (glm::distance(place, pointer) >= least) continue;
        least = glm::distance(place, pointer);
        nearest = handle;
    }
    return nearest;
}

void HandleTool::draw(const Shown& all, const std::optional<Handle>& pointed) const {
    for (const auto& [handle, place] : all) {
        draw_handle(handle, on_screen(place), pointed && pointed->position == handle.position,
                    chosen_ && chosen_->handle.label == handle.label);
    }
    if (grip_ && !grip_->readout.empty())
        ImGui::SetTooltip("%s: %s", grip_->handle.label.c_str(), grip_->readout.c_str());
    if (pointed)
        ImGui::SetTooltip(
            "%s%s", pointed->label.c_str(),
            pointed->remove ? "\nShift drags it up and down. Click it and press Delete to remove it" : "");
}

bool HandleTool::grab(Document& document, const Lens& lens, const dvec2& pointer, bool is_shifted) {
    std::optional<Handle> handle = handle_at(shown(document, lens), pointer);
    chosen_.reset();
    if (!handle) return false;
    if (handle->remove) chosen_ = {*handle, document.selection.revision(), value_at(json_, "/spline/points").size()};
    if (handle->can_rise && is_shifted) handle->track = Handle::Track::line;
    const Scene ground = handle->track == Handle::Track::ground ? bare_terrains(document) : Scene();
    const std::optional<dvec3> start = on_track(*handle, ground, lens, pointer);
    const bool acts_at_once = handle->look == Handle::Look::plus;
    if (start)
        grip_ = {*document.selection.lead(),
                 json_,
                 *handle,
                 ground,
                 *start,
                 acts_at_once ? std::nullopt : std::optional(pointer)};
    return start.has_value();
}

bool HandleTool::remove_chosen(Document& document) {
    const std::optional<Choice> chosen = std::exchange(chosen_, std::nullopt);
    if (!chosen || chosen->selection_revision != document.selection.revision()) return false;
    const Json before = live_json(*document.selection.lead());
    Json after = before;
    chosen->handle.remove(after);
    in_one_step(document, [&] { document.change_keys(*document.selection.lead(), "Delete a point", before, after); });
    return true;
}

void HandleTool::drag(Document& document, const Lens& lens, const dvec2& pointer, Handle::Pull pull) {
    if (!grip_ || std::exchange(grip_->last, pointer) == pointer) return;
    const std::optional<dvec3> reached = on_track(grip_->handle, grip_->ground, lens, pointer);
    if (!reached) return;
    pull.target = grip_->handle.position + *reached - grip_->start;
    Json json = grip_->json;
    grip_->readout = grip_->handle.apply(json, pull);
    document.change(grip_->entity, grip_->handle.label, [&](Entity& entity) {
        // A drag may return to where it began.
        if (json.contains("position")) entity.set_position(plain(vector_of(json["position"])));
        document.update_keys(entity, grip_->json, json);
    });
}

}  // namespace oriel::editor

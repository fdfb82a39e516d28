#include "editor/gizmo.h"

#include <fmt/format.h>

#include <algorithm>

#include "editor/theme.h"

namespace oriel::editor {
namespace {

double cross(const dvec2& a, const dvec2& b) {
    return a.x * b.y - a.y * b.x;
}

double distance_to_path(const std::vector<dvec2>& points, const dvec2& place) {
    double least = glm::distance(points.front(), place);
    for (std::size_t i = 1; i < points.size(); ++i) {
        const dvec2 run = points[i] - points[i - 1];
        const double share = std::clamp(glm::dot(place - points[i - 1], run) / (glm::dot(run, run) + 1e-9), 0.0, 1.0);
        least = std::min(least, glm::distance(points[i - 1] + run * share, place));
    }
    return least;
}

bool encloses(const std::vector<dvec2>& corners, const dvec2& place) {
    std::size_t on_the_left = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        on_the_left += cross(corners[(i + 1) % corners.size()] - corners[i], place - corners[i]) > 0;
    }
    return on_the_left % corners.size() == 0;
}

}  // namespace

std::optional<Gizmo::Frame> Gizmo::frame_of(const Document& document, const Lens& lens) const {
    const std::optional<Entity> lead = document.selection.lead();
    if (!lead || mode == Mode::select) return {};
    std::optional<Bounds> positions;
    for (const Entity& entity : document.selection.topmost()) enclose(positions, to_glm(entity.world_position()));
    Frame frame{.center = center_of(*positions)};
    if (!lens.project(frame.center)) return {};
    if (is_local || mode == Mode::scale)
        frame.axes = glm::mat3_cast(to_glm(to_transform(lead->world_matrix()).rotation));
    // In a very wide view, a longer axis could reach behind the eye.
    const double pixels = lens.is_orthographic() ? em(6) : std::min<double>(em(6), lens.focal_pixels() / 2);
    frame.length = lens.metres_per_pixel(frame.center) * pixels;
    return frame;
}

std::vector<Gizmo::Outline> Gizmo::outlines(const Frame& frame, const Lens& lens) const {
    const auto at = [&](const dvec3& offset) { return *lens.project(frame.center + offset * frame.length); };
    const dvec3 to_eye = lens.to_eye(frame.center);
    std::vector<Outline> all;
    if (mode != Mode::rotate) all.push_back({{Handle::Shape::middle}, {at(dvec3(0))}});
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 along = frame.axes[axis];
        const dvec3 u = frame.axes[(axis + 1) % 3];
        const dvec3 v = frame.axes[(axis + 2) % 3];
        const double facing = std::abs(glm::dot(along, to_eye));
        if (mode == Mode::rotate) {
            // The half that is nearer, or all of a ring that is seen nearly face on.
            const double nearest = std::atan2(glm::dot(v, to_eye), glm::dot(u, to_eye));
            const double reach = facing > 0.9 ? pi : pi * 0.55;
            Outline& ring = all.emplace_back(Handle{Handle::Shape::ring, axis});
            for (int i = -24; i <= 24; ++i) {
                const double angle = nearest + reach * i / 24;
                ring.points.push_back(at(u * std::cos(angle) + v * std::sin(angle)));
            }
            continue;
        }
        if (facing < 0.985) all.push_back({{Handle::Shape::axis, axis}, {at(along * 0.16), at(along)}});
        if (mode == Mode::move && facing > 0.2) {
            const auto corner = [&](double x, double y) { return at(u * x + v * y); };
            all.push_back({{Handle::Shape::plane, axis},
                           {corner(.28, .28), corner(.48, .28), corner(.48, .48), corner(.28, .48)}});
        }
    }
    return all;
}

std::optional<Gizmo::Handle> Gizmo::handle_at(const std::vector<Outline>& outlines, const dvec2& pointer) {
    std::optional<Handle> nearest;
    double least = em(0.6f);
    for (const auto& [handle, points] : outlines) {
        double distance = distance_to_path(points, pointer);
        if (handle.shape == Handle::Shape::plane) distance = encloses(points, pointer) ? em(0.2f) : least;
        if (distance >= least) continue;
        least = distance;
        nearest = handle;
    }
    return nearest;
}

void Gizmo::draw(const Document& document, const Lens& lens, const std::optional<dvec2>& pointer) {
    std::optional<Frame> frame = frame_of(document, lens);
    if (!frame) return;
    if (grip_) frame->axes = grip_->frame.axes;
    const std::vector<Outline> all = outlines(*frame, lens);
    const Handle none{.axis = -1};
    const Handle lit = grip_ ? grip_->handle : pointer ? handle_at(all, *pointer).value_or(none) : none;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [handle, points] : all) {
        const ImU32 color = handle == lit                           ? colors::lit
                            : handle.shape == Handle::Shape::middle ? colors::text
                                                                    : colors::axes[handle.axis];
        std::vector<ImVec2> path(points.size());
        std::ranges::transform(points, path.begin(), on_screen);
        const int count = int(path.size());
        const ImVec2 tip = path.back();
        if (handle.shape == Handle::Shape::middle) {
            list.AddCircle(tip, em(0.45f), color, 0, em(0.13f));
        } else if (handle.shape == Handle::Shape::plane) {
            list.AddConvexPolyFilled(path.data(), count, ImGui::GetColorU32(color, 0.55f));
        } else {
            list.AddPolyline(path.data(), count, IM_COL32(0, 0, 0, 90), em(0.33f));
            list.AddPolyline(path.data(), count, color, em(0.2f));
        }
        if (handle.shape != Handle::Shape::axis) continue;
        const ImVec2 out = on_screen(glm::normalize(points[1] - points[0])) * em(0.38f);
        const ImVec2 side(-out.y, out.x);
        if (mode == Mode::move) list.AddTriangleFilled(tip + out * 1.5f, tip - out + side, tip - out - side, color);
        if (mode == Mode::scale)
            list.AddQuadFilled(tip + out + side, tip - out + side, tip - out - side, tip + out - side, color);
    }
    if (grip_ && !grip_->readout.empty()) ImGui::SetTooltip("%s", grip_->readout.c_str());
}

bool Gizmo::grab(const Document& document, const Lens& lens, const dvec2& pointer) {
    const std::optional<Frame> frame = frame_of(document, lens);
    const std::optional<Handle> handle = frame ? handle_at(outlines(*frame, lens), pointer) : std::nullopt;
    if (!handle) return false;
    grip_ = {.frame = *frame, .handle = *handle, .start = pointer, .last = pointer};
    for (const Entity& entity : document.selection.topmost()) {
        grip_->held.push_back({entity, entity.transform(), to_glm(entity.world_position())});
    }
    return true;
}

void Gizmo::drag(Document& document, const Lens& lens, const dvec2& pointer, bool reverses_snapping) {
    if (!grip_ || pointer == grip_->last || !lens.project(grip_->frame.center)) return;
    const double snapping = snaps != reverses_snapping ? 1 : 0;
    if (mode == Mode::move) move(document, lens, pointer, step_metres * snapping);
    if (mode == Mode::rotate) rotate(document, lens, pointer, step_degrees * snapping);
    if (mode == Mode::scale) scale(document, lens, pointer, step_scale * snapping);
    grip_->last = pointer;
}

void Gizmo::move(Document& document, const Lens& lens, const dvec2& pointer, double step) {
    const auto& [center, axes, length] = grip_->frame;
    const auto [shape, axis] = grip_->handle;
    dvec3 normal = to_glm(lens.camera.forward());
    dvec3 freedom(1);
    if (shape == Handle::Shape::axis) {
        normal = glm::normalize(glm::cross(axes[axis], glm::cross(axes[axis], lens.to_eye(center))));
        freedom = dmat3(1)[axis];
    } else if (shape == Handle::Shape::plane) {
        normal = axes[axis];
        freedom[axis] = 0;
    }
    const std::optional<dvec3> from = lens.on_plane(grip_->start, center, normal);
    const std::optional<dvec3> to = lens.on_plane(pointer, center, normal);
    if (!from || !to) return;

    // Along the world's axes, the place snaps to a grid. Along its own, the distance does.
    const dvec3 base = is_local ? dvec3(0) : center;
    dvec3 shift = glm::transpose(axes) * (*to - *from);
    for (int i = 0; i < 3; ++i) shift[i] = freedom[i] * (snapped(base[i] + shift[i], step) - base[i]);
    for (const Held& held : grip_->held) {
        const dvec3 position = to_glm(held.transform.position) + dmat3(parent_from_world(held.entity)) * (axes * shift);
        document.move(held.entity, "Move", [&](Entity& entity) { entity.set_position(plain(position)); });
    }
    grip_->readout = fmt::format("{:.4g} m", glm::length(shift));
}

void Gizmo::rotate(Document& document, const Lens& lens, const dvec2& pointer, double step) {
    const dvec3 center = grip_->frame.center;
    const dvec3 axis = grip_->frame.axes[grip_->handle.axis];
    const dvec3 to_eye = lens.to_eye(center);
    const dvec2 middle = *lens.project(center);
    if (const double facing = glm::dot(axis, to_eye); std::abs(facing) > 0.35) {
        const dvec2 from = grip_->last - middle;
        const dvec2 to = pointer - middle;
        grip_->radians -= std::atan2(cross(from, to), glm::dot(from, to)) * glm::sign(facing);
    } else {
        // A ring that is seen nearly edge on is rolled, like a wheel, by its nearest point.
        const dvec2 roll = *lens.project(center + glm::cross(axis, to_eye) * grip_->frame.length) - middle;
        grip_->radians += glm::dot(pointer - grip_->last, roll) / glm::dot(roll, roll);
    }
    const double degrees = snapped(glm::degrees(grip_->radians), step);
    const dquat turn = glm::angleAxis(glm::radians(degrees), axis);
    for (const Held& held : grip_->held) {
        const dmat3 to_parent(parent_from_world(held.entity));
        const dvec3 arm = held.world_position - center;
        const dvec3 position = to_glm(held.transform.position) + to_parent * (turn * arm - arm);
        const dquat own_turn = glm::angleAxis(glm::radians(degrees) * glm::sign(glm::determinant(to_parent)),
                                              glm::normalize(to_parent * axis));
        document.move(held.entity, "Rotate", [&](Entity& entity) {
            entity.set_position(plain(position)).set_rotation(plain(own_turn * to_glm(held.transform.rotation)));
        });
    }
    grip_->readout = fmt::format("{:.1f}°", degrees);
}

void Gizmo::scale(Document& document, const Lens& lens, const dvec2& pointer, double step) {
    const auto& [center, axes, length] = grip_->frame;
    const auto [shape, axis] = grip_->handle;
    const dvec2 moved = pointer - grip_->start;
    double factor = std::exp2((moved.x - moved.y) / em(8));
    if (shape == Handle::Shape::axis) {
        const dvec2 arm = *lens.project(center + axes[axis] * length) - *lens.project(center);
        factor = 1 + glm::dot(moved, arm) / glm::dot(arm, arm);
    }
    factor = std::max(snapped(factor, step), step > 0 ? step : 0.01);
    for (const Held& held : grip_->held) {
        const dvec3 arm = held.world_position - center;
        dvec3 spread = arm * (factor - 1);
        dvec3 factors(factor);
        if (shape == Handle::Shape::axis) {
            // A transform holds no shear, so each entity stretches along its own axis that is nearest to the handle's.
            const dquat turn = to_glm(to_transform(held.entity.world_matrix()).rotation);
            const dvec3 own = glm::abs(glm::conjugate(turn) * axes[axis]);
            factors = dvec3(1);
            factors[own.x >= std::max(own.y, own.z) ? 0 : own.y >= own.z ? 1 : 2] = factor;
            spread = axes[axis] * glm::dot(spread, axes[axis]);
        }
        const dvec3 position = to_glm(held.transform.position) + dmat3(parent_from_world(held.entity)) * spread;
        document.move(held.entity, "Scale", [&](Entity& entity) {
            entity.set_position(plain(position)).set_scale(plain(to_glm(held.transform.scale) * factors));
        });
    }
    grip_->readout = fmt::format("× {:.3g}", factor);
}

}  // namespace oriel::editor

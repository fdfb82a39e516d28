#include "editor/splines.h"

#include <fmt/format.h>

#include "editor/keyframes.h"
#include "editor/schema.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

dvec3 position_of(const Json& point) {
    return point.contains("position") ? vector_of(point["position"]) : dvec3(0);
}

class SplineHandles {
public:
    SplineHandles(std::vector<Handle>& handles, const Entity& entity, const Json& json, const Lens& lens)
        : handles_(handles),
          lens_(lens),
          points_(value_at(json, "/spline/points")),
          world_(to_glm(entity.world_matrix())),
          curve_(entity.curve()),
          usual_width_(field_of(json, "spline", "width")),
          is_closed_(field_of(json, "spline", "closed") == true) {}

    void add() {
        if (glm::determinant(world_) == 0) return;
        std::size_t vertex = 0;
        for (std::size_t index = 0; index < points_.size(); ++index) {
            add_point(index);
            if (curve_.empty()) continue;
            add_width(index, vertex);
            if (index + 1 == points_.size() && !is_closed_) break;
            const std::size_t next =
                index + 1 == points_.size() ? curve_.size() - 1 : vertex_at(in_world(index + 1), vertex);
            // A straight stretch may be one segment, whose middle is no vertex.
            const dvec3 middle =
                (to_glm(curve_[(vertex + next) / 2].position) + to_glm(curve_[(vertex + next + 1) / 2].position)) / 2.0;
            add_insertion("Insert a point", middle, index + 1,
                          (width_at(index) + width_at((index + 1) % points_.size())) / 2);
            vertex = next;
        }
        if (is_closed_ || points_.empty()) return;
        add_extension(0, std::min<std::size_t>(1, points_.size() - 1), 0);
        if (points_.size() > 1) add_extension(points_.size() - 1, points_.size() - 2, points_.size());
    }

private:
    dvec3 in_world(std::size_t index) const { return world_ * dvec4(position_of(points_[index]), 1); }
    double width_at(std::size_t index) const { return points_[index].value("width", usual_width_); }

    /// The first vertex of the curve, from `first` on, that lies at a point.
    std::size_t vertex_at(const dvec3& point, std::size_t first) const {
        for (std::size_t vertex = first; vertex < curve_.size(); ++vertex) {
            if (glm::distance(to_glm(curve_[vertex].position), point) < 1e-3) return vertex;
        }
        return first;
    }

    /// Returns a function that gives a point the position to which a handle has been pulled.
    auto placer() const {
        return [from_world = glm::inverse(world_)](Json& point, const Handle::Pull& pull) {
            const dvec3 target(snapped(pull.target.x, pull.is_shifted ? 0 : pull.step_metres),
                               snapped(pull.target.y, pull.is_shifted ? pull.step_metres : 0),
                               snapped(pull.target.z, pull.is_shifted ? 0 : pull.step_metres));
            point["position"] = json_of(tidy(dvec3(from_world * dvec4(target, 1))));
            return fmt::format("{:.2f}, {:.2f}, {:.2f}", target.x, target.y, target.z);
        };
    }

    void add_point(std::size_t index) {
        handles_.push_back(
            {.label = fmt::format("Point {}", index + 1),
             .position = in_world(index),
             .track = Handle::Track::ground,
             .apply = [index, place = placer()](
                          Json& json,
                          const Handle::Pull& pull) { return place(json["spline"]["points"][index], pull); },
             .look = Handle::Look::point,
             .can_rise = true,
             .remove =
                 [index](Json& json) {
                     Json& points = json["spline"]["points"];
                     if (points.size() <= 2)
                         throw Error("a spline needs two points; press Delete again to delete all of it");
                     points.erase(index);
                 }});
    }

    void add_width(std::size_t index, std::size_t vertex) {
        const dvec3 center = in_world(index);
        const dvec3 side = across_curve(curve_, vertex);
        const double half = curve_[vertex].width / 2;
        if (half < em(0.8f) * lens_.metres_per_pixel(center)) return;
        handles_.push_back({fmt::format("Width at point {}", index + 1), center + side * half, Handle::Track::line,
                            side, [=, scale = width_at(index) / half](Json& json, const Handle::Pull& pull) {
                                const double width =
                                    std::clamp(pull.metres(glm::dot(pull.target - center, side) * scale), 0.01, 1e4);
                                json["spline"]["points"][index]["width"] = width;
                                return fmt::format("{:.4g} m", width);
                            }});
    }

    void add_insertion(const char* label, const dvec3& position, std::size_t index, double width) {
        const auto insert = [=, place = placer(), usual = usual_width_](Json& json, const Handle::Pull& pull) {
            Json point;
            std::string readout = place(point, pull);
            if (width != usual) point["width"] = width;
            Json& points = json["spline"]["points"];
            points.insert(points.begin() + std::ptrdiff_t(index), point);
            return readout;
        };
        handles_.push_back({.label = label,
                            .position = position,
                            .track = Handle::Track::ground,
                            .apply = insert,
                            .look = Handle::Look::plus,
                            .can_rise = true});
    }

    void add_extension(std::size_t end, std::size_t inner, std::size_t index) {
        const dvec3 away = in_world(end) - in_world(inner);
        const dvec3 direction = glm::length(away) > 0 ? glm::normalize(away) : dvec3(index == 0 ? -1 : 1, 0, 0);
        add_insertion("Add a point", in_world(end) + direction * (em(2.5f) * lens_.metres_per_pixel(in_world(end))),
                      index, width_at(end));
    }

    std::vector<Handle>& handles_;
    const Lens& lens_;
    const Json& points_;
    dmat4 world_;
    std::vector<CurvePoint> curve_;
    double usual_width_;
    bool is_closed_;
};

}  // namespace

Json next_spline_point(const Json& points) {
    Json next = points.back();
    const dvec3 last = position_of(next);
    next["position"] =
        json_of(points.size() > 1 ? 2.0 * last - position_of(points[points.size() - 2]) : last + dvec3(10, 0, 0));
    return next;
}

void add_spline_handles(std::vector<Handle>& handles, const Entity& entity, const Json& json, const Lens& lens) {
    if (entity.has_component("spline")) SplineHandles(handles, entity, json, lens).add();
}

void lay_splines_on_ground(Document& document) {
    const Scene bare = bare_terrains(document);
    const Terrains terrains(bare);
    for (const Entity& entity : std::set(document.selection.all())) {
        const dmat4 world = to_glm(entity.world_matrix());
        if (!entity.has_component("spline") || glm::determinant(world) == 0) continue;
        const Json before = live_json(entity);
        if (!before["spline"].contains("points")) continue;
        Json after = before;
        for (Json& point : after["spline"]["points"]) {
            const dvec3 laid = terrains.drape(world * dvec4(position_of(point), 1));
            point["position"] = json_of(tidy(dvec3(glm::inverse(world) * dvec4(laid, 1))));
        }
        document.change_keys(entity, "Lay on the ground", before, after);
    }
}

dvec3 across_curve(const std::vector<CurvePoint>& curve, std::size_t index) {
    const dvec3 along = to_glm(curve[std::min(index + 1, curve.size() - 1)].position) -
                        to_glm(curve[index == 0 ? 0 : index - 1].position);
    const dvec3 side(-along.z, 0, along.x);
    return glm::length(side) > 0 ? glm::normalize(side) : dvec3(0, 0, 1);
}

}  // namespace oriel::editor

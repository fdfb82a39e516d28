#include "editor/exclusions.h"

namespace oriel::editor {

std::vector<dvec3> Exclusion::outline() const {
    const dvec3 middle = end ? (center + *end) / 2.0 : center;
    const dvec2 half = (end ? dvec2(glm::distance(center, *end), 0) : size) / 2.0;
    constexpr int steps = 12;
    std::vector<dvec3> corners;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const dvec2 corner = half * dvec2(quarter % 3 == 0 ? 1 : -1, quarter < 2 ? 1 : -1);
        for (int step = 0; step <= (radius > 0 ? steps : 0); ++step) {
            const double angle = (quarter + double(step) / steps) * pi / 2;
            const dvec2 point = corner + dvec2(std::cos(angle), std::sin(angle)) * radius;
            corners.push_back(middle + x_axis * point.x + z_axis() * point.y);
        }
    }
    return corners;
}

std::vector<Exclusion> exclusions_of(const Entity& entity, const Json& json) {
    std::vector<Exclusion> all;
    const Json& modifiers = value_at(json, "/scatter/modifiers");
    for (std::size_t index = 0; !entity.load_error() && index < modifiers.size(); ++index) {
        if (!modifiers[index].contains("exclude")) continue;
        const Json& keys = modifiers[index]["exclude"];
        const auto point = [&](const char* key) {
            const std::array<double, 2> place = keys.value(key, std::array<double, 2>{});
            return dvec3(place[0], entity.world_position().y, place[1]);
        };
        const double turn = glm::radians(keys.value("rotation", 0.0));
        Exclusion& exclusion =
            all.emplace_back(Exclusion{.pointer = Json::json_pointer("/scatter/modifiers") / index / "exclude",
                                       .center = point("center"),
                                       .size = {point("size").x, point("size").z},
                                       .radius = keys.value("radius", 0.0),
                                       .x_axis = {std::cos(turn), 0, -std::sin(turn)}});
        if (keys.contains("end")) exclusion.end = point("end");
        if (exclusion.end && exclusion.end != exclusion.center)
            exclusion.x_axis = glm::normalize(*exclusion.end - exclusion.center);
    }
    return all;
}

}  // namespace oriel::editor

#include "scene/world/light_set.h"

#include <cmath>
#include <tuple>

namespace oriel::scene {

bool overlap(const Box& a, const Box& b) {
    return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

double distance_to(const Box& box, const dvec3& point) {
    return glm::length(glm::max(glm::max(box.min - point, point - box.max), 0.0));
}

bool PlacedLight::reaches(const Box& box) const {
    if (box.empty()) return false;
    if (light.type == LightType::directional) return true;
    const dvec3 position(world_from_light[3]);
    if (light.range > 0 && distance_to(box, position) > light.range) return false;
    if (light.type != LightType::spot) return true;

    // The distance from the cone's side to the centre of a sphere around the box.
    const dvec3 offset = box.center() - position;
    const double along = -glm::dot(offset, dvec3(world_from_light[2]));
    const double aside = glm::length(glm::cross(offset, dvec3(world_from_light[2])));
    const double angle = light.outer_cone_radians;
    const double radius = glm::length(box.half_size());
    return along >= -radius && aside * std::cos(angle) - along * std::sin(angle) <= radius;
}

Box PlacedLight::reach() const {
    if (light.type == LightType::directional || light.range <= 0) return {};
    const dvec3 position(world_from_light[3]);
    return {position - double(light.range), position + double(light.range)};
}

uint LightSet::add(const PlacedLight& light) {
    const uint slot = free_slots_.take();
    if (slot >= slots_.size()) {
        slots_.resize(slot + std::size_t{1});
        boxes_.resize(slots_.size());
    }
    ++count_;
    set(slot, light);
    return slot;
}

bool LightSet::set(uint slot, const PlacedLight& light) {
    std::optional<PlacedLight>& held = slots_[slot];
    if (held && *held == light) return false;
    held = light;
    boxes_[slot] = light.reach();
    if (boxes_[slot].empty()) {
        endless_.insert(slot);
    } else {
        endless_.erase(slot);
    }
    index_.touch(slot);
    return true;
}

void LightSet::remove(uint slot) {
    slots_[slot].reset();
    boxes_[slot] = {};
    endless_.erase(slot);
    index_.touch(slot);
    free_slots_.give_back(slot);
    --count_;
}

void LightSet::for_each_reaching(const Box& box, const std::function<void(uint slot)>& visit) const {
    if (box.empty()) return;
    const auto offer = [&](uint slot) {
        if (const std::optional<PlacedLight>& light = slots_[slot]; light && light->reaches(box)) visit(slot);
    };
    for (const uint slot : endless_) offer(slot);
    if (endless_.size() == count_) return;
    index_.search(boxes_, [&](const Box& other) { return overlap(box, other) ? 0 : INFINITY; }, offer);
}

}  // namespace oriel::scene

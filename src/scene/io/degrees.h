#pragma once

#include <cmath>
#include <glm/trigonometric.hpp>
#include <optional>
#include <string_view>

#include "base/fields.h"

namespace oriel::scene {

/// Converts to degrees, and prefers a value that converts back to exactly the same radians.
template <class Number>
Number degrees_of(Number radians) {
    const Number degrees = glm::degrees(radians);
    const Number rounded = std::round(degrees * 1000) / 1000;
    for (const Number near :
         {rounded, degrees, std::nextafter(degrees, Number(-1e9)), std::nextafter(degrees, Number(1e9))}) {
        if (glm::radians(near) == radians) return near;
    }
    return degrees;
}

/// Declares a member that holds radians as a field in degrees.
template <auto member>
Field degrees_field(std::string_view name, std::string_view help) {
    using Access = field_detail::Access<member>;
    Field result = field<member>(name, help).in("degrees");
    result.get = [](const void* owner) { return std::optional(field_detail::to_value(degrees_of(Access::of(owner)))); };
    result.set = [](void* owner, const FieldValue& degrees) {
        Access::of(owner) = glm::radians(field_detail::from_value<typename Access::Member>(degrees));
    };
    return result;
}

}  // namespace oriel::scene

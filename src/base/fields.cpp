#include "base/fields.h"

#include <array>
#include <charconv>

namespace oriel {

Field Field::in(std::string_view unit_name) && {
    unit = unit_name;
    return std::move(*this);
}

Field Field::range(double low, double high) && {
    min = low;
    max = high;
    return std::move(*this);
}

Field Field::positive(double high) && {
    min_excluded = true;
    return std::move(*this).range(0, high);
}

Field Field::one_of(std::vector<std::string_view> names) && {
    choices = std::move(names);
    return std::move(*this);
}

double field_detail::widen(float value) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    double wide = 0;
    std::from_chars(digits.data(), end, wide);
    return wide;
}

}  // namespace oriel

#pragma once

#include <oriel/pictures.h>

#include <algorithm>

namespace oriel::test {

/// True if two views have the same outputs, at least one, with the same values.
inline bool same_pictures(const Pictures& one, const Pictures& other) {
    const auto is_empty = [&](const OutputInfo& info) {
        return std::visit([&](auto member) { return (one.*member).empty(); }, info.member);
    };
    const auto is_equal = [&](const OutputInfo& info) {
        return std::visit([&](auto member) { return one.*member == other.*member; }, info.member);
    };
    return !std::ranges::all_of(output_table, is_empty) && std::ranges::all_of(output_table, is_equal);
}

}  // namespace oriel::test

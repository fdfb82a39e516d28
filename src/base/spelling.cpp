#include "base/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace oriel {
namespace {

constexpr std::size_t max_compared_length = 100;
constexpr std::size_t max_listed_names = 20;

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i <= to.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return result;
}

std::string suggest(std::string_view name, std::span<const std::string> known) {
    if (known.empty()) return "there are none";
    const std::string wanted = lower_case(name.substr(0, max_compared_length));
    const auto distance = [&](std::string_view candidate) {
        const std::string lower = lower_case(candidate.substr(0, max_compared_length));
        const bool is_part = wanted.size() >= 3 && lower.find(wanted) != std::string::npos;
        return std::min(edit_distance(wanted, lower), is_part ? 2 : max_compared_length);
    };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    if (distance(nearest) <= std::max<std::size_t>(2, wanted.size() / 3)) {
        return fmt::format("did you mean \"{}\"?", nearest);
    }
    const auto listed = known.first(std::min(known.size(), max_listed_names));
    return fmt::format("choose from {}{}", fmt::join(listed, ", "), listed.size() < known.size() ? ", ..." : "");
}

}  // namespace oriel

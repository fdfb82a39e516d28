#pragma once

#include <optional>
#include <random>
#include <string>

namespace oriel::test {

/// Replaces, removes or repeats one value of the JSON text that `input` has before its first null byte. Changes of
/// bytes would mostly stop at the syntax. Nothing if there is no such text.
std::optional<std::string> mutate_json(std::string_view input, std::minstd_rand& random);

}  // namespace oriel::test

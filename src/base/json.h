#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace oriel {

/// Returns the JSON library's message for a syntax error, without the text that it quotes from the file.
std::string_view syntax_error_of(const std::exception& error);

/// Reads a document that users write, which may have comments. Bad syntax, deep nesting and repeated keys are errors
/// that begin with `source`.
nlohmann::ordered_json parse_json(std::string_view text, std::string_view source);

}  // namespace oriel

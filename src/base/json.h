#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace oriel {

/// The JSON library's account of a syntax error, without the text of the file that it quotes.
std::string_view syntax_error_of(const std::exception& error);

/// Reads a document that users write, which may have comments. Bad syntax, deep nesting and repeated keys are errors
/// that begin with `source`.
nlohmann::ordered_json parse_json(std::string_view text, std::string_view source);

}  // namespace oriel

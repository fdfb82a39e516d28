// Taking lines, words and numbers from the front of a text.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

namespace oriel {

constexpr bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

inline std::string_view without_byte_order_mark(std::string_view text) {
    return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

inline std::string_view without_blanks(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

/// Returns the next line without its end, which is LF, CRLF or CR.
inline std::string_view take_line(std::string_view& text) {
    const auto* const end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

/// Returns the next word, which is empty at the end of the text.
inline std::string_view take_word(std::string_view& text) {
    const auto* const first = std::ranges::find_if_not(text, is_blank);
    const auto* const end = std::find_if(first, text.end(), is_blank);
    text = {end, text.end()};
    return {first, end};
}

/// Returns nothing unless the whole word is such a number.
template <class Number>
std::optional<Number> number_in(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

}  // namespace oriel

#include "asset/import/gltf/json_text.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

using Json = nlohmann::json;

/// The UTF-16 unit of a "\uXXXX" at the start of `text`.
std::optional<unsigned> escaped_unit(std::string_view text) {
    unsigned unit = 0;
    if (text.size() < 6 || !text.starts_with("\\u")) return {};
    return std::from_chars(&text[2], text.data() + 6, unit, 16).ptr == text.data() + 6 ? std::optional(unit)
                                                                                       : std::nullopt;
}

/// As C, Python and MSVC print what JSON has no number for, or past the range of a double.
bool is_no_number(std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(1);
    if (word == "NaN" || word == "nan(ind)" || word == "nan" || word == "Infinity" || word == "inf") return true;
    double value = 0;
    return word.starts_with("1.#") ||
           (word.find('-') == std::string_view::npos && word.find_first_of("eE") != std::string_view::npos &&
            std::from_chars(word.data(), word.data() + word.size(), value).ec == std::errc::result_out_of_range);
}

/// Reads the text once before the parser does, which spends memory on every open bracket and stops at any flaw.
class Screening {
public:
    Screening(std::string_view text, Diagnostics& diagnostics) : text_(text), diagnostics_(diagnostics) {
        int depth = 0;
        for (std::size_t at = 0; at < text_.size() && depth >= 0;) {
            const char letter = text_[at];
            if (letter == ']' || letter == '}') --depth;
            if ((letter == '[' || letter == '{') && ++depth > limits::json_depth) {
                fail("the JSON nests deeper than the limit of {} levels at byte {}", limits::json_depth, at);
            }
            at = letter == '"' ? pass_string(at + 1) : pass_other(at);
        }
        if (copied_ > 0) mended_ += text_.substr(copied_);
    }

    std::string_view text() const { return copied_ > 0 ? mended_ : text_; }

private:
    std::size_t pass_string(std::size_t at) {
        const auto is_ascii = [](char letter) { return std::uint8_t(letter) < 0x80; };
        while (at < text_.size() && text_[at] != '"') {
            if (is_ascii(text_[at])) {
                at = text_[at] == '\\' ? pass_escape(at) : pass_letter(at);
                continue;
            }
            const std::string_view rest = text_.substr(at);
            const std::string_view run(rest.begin(), std::ranges::find_if(rest, is_ascii));
            const std::string quoted = Json(run).dump(-1, ' ', false, Json::error_handler_t::replace);
            if (const std::string valid = quoted.substr(1, quoted.size() - 2); valid != run) {
                diagnostics_.warn(fmt::format("the JSON is not UTF-8 at byte {}; that letter is read as U+FFFD", at));
                replace(at, run.size(), valid);
            }
            at += run.size();
        }
        return at + 1;
    }

    std::size_t pass_letter(std::size_t at) {
        if (text_[at] >= ' ') return at + 1;
        diagnostics_.warn(fmt::format("the JSON has a control character in a string at byte {}; it is kept", at));
        replace(at, 1, fmt::format("\\u{:04x}", int(text_[at])));
        return at + 1;
    }

    std::size_t pass_escape(std::size_t at) {
        const std::string_view rest = text_.substr(at);
        if (rest.size() > 1 && std::string_view("\"\\/bfnrt").find(rest[1]) != std::string_view::npos) return at + 2;
        const std::optional<unsigned> unit = escaped_unit(rest);
        if (!unit) {
            diagnostics_.warn(fmt::format("the JSON has a lone backslash at byte {}; it is kept", at));
            replace(at, 1, "\\\\");
            return at + 1;
        }
        constexpr unsigned surrogate_bits = 0xfc00, high = 0xd800, low = 0xdc00;
        const unsigned kind = *unit & surrogate_bits;
        if (kind == high && (escaped_unit(rest.substr(6)).value_or(0) & surrogate_bits) == low) return at + 12;
        if (kind == high || kind == low) {
            diagnostics_.warn(fmt::format("the JSON has half a surrogate pair at byte {}; it is read as U+FFFD", at));
            replace(at, 6, "\\ufffd");
        }
        return at + 6;
    }

    std::size_t pass_other(std::size_t at) {
        const auto is_space = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
        const auto ends_word = [&](char letter) {
            return is_space(letter) || std::string_view(",:[]{}\"").find(letter) != std::string_view::npos;
        };
        const std::string_view rest = text_.substr(at);
        if (rest.front() == ',') {
            const auto* next = std::find_if_not(rest.begin() + 1, rest.end(), is_space);
            if (next == rest.end() || (*next != ']' && *next != '}')) return at + 1;
            diagnostics_.warn(fmt::format("the JSON has a trailing comma at byte {}; it is ignored", at));
            replace(at, 1, " ");
        }
        const std::string_view word(rest.begin(), std::ranges::find_if(rest, ends_word));
        if (is_no_number(word)) {
            diagnostics_.warn(fmt::format("the JSON has the token {:.20} at byte {}; it is read as null", word, at));
            replace(at, word.size(), "null");
        }
        return at + std::max<std::size_t>(word.size(), 1);
    }

    void replace(std::size_t at, std::size_t length, std::string_view with) {
        mended_ += text_.substr(copied_, at - copied_);
        mended_ += with;
        copied_ = at + length;
    }

    std::string_view text_;
    Diagnostics& diagnostics_;
    std::string mended_;
    std::size_t copied_ = 0;  // how much of the text `mended_` stands for
};

}  // namespace

std::shared_ptr<const Json> parse_json(ByteSpan text, Diagnostics& diagnostics) {
    const Screening screened(text_of(text), diagnostics);
    try {
        return std::make_shared<Json>(Json::parse(screened.text()));
    } catch (const Json::exception& error) {
        // The library's message starts with its own code and may end by quoting megabytes.
        std::string_view message = error.what();
        message = message.substr(message.find("] ") + 2);
        fail("the JSON is truncated or damaged: {:.200}", message.substr(0, message.find("; last read")));
    }
}

}  // namespace oriel::gltf

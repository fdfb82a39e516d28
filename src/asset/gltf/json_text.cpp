#include "asset/gltf/json_text.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

using Json = nlohmann::json;

/// Reads the text once before the parser does, which spends memory on every open bracket and stops at any flaw.
class Screening {
public:
    Screening(std::string_view text, Flaws& flaws) : text_(text), flaws_(flaws) {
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
                at += text_[at] == '\\' ? 2 : 1;
                continue;
            }
            const std::string_view rest = text_.substr(at);
            const std::string_view run(rest.begin(), std::ranges::find_if(rest, is_ascii));
            const std::string quoted = Json(run).dump(-1, ' ', false, Json::error_handler_t::replace);
            if (const std::string valid = quoted.substr(1, quoted.size() - 2); valid != run) {
                flaws_.warn(fmt::format("the JSON is not UTF-8 at byte {}; that letter is read as U+FFFD", at));
                replace(at, run.size(), valid);
            }
            at += run.size();
        }
        return at + 1;
    }

    std::size_t pass_other(std::size_t at) {
        if (std::string_view("-NnIi").find(text_[at]) == std::string_view::npos) return at + 1;
        const std::size_t word = text_[at] == '-' ? at + 1 : at;
        for (const std::string_view token : {"NaN", "nan(ind)", "nan", "Infinity", "inf"}) {
            if (!text_.substr(word).starts_with(token)) continue;
            flaws_.warn(fmt::format("the JSON has the token {} at byte {}; it is read as null", token, at));
            replace(at, word + token.size() - at, "null");
            return word + token.size();
        }
        return at + 1;
    }

    void replace(std::size_t at, std::size_t length, std::string_view with) {
        mended_ += text_.substr(copied_, at - copied_);
        mended_ += with;
        copied_ = at + length;
    }

    std::string_view text_;
    Flaws& flaws_;
    std::string mended_;
    std::size_t copied_ = 0;  // how much of the text `mended_` stands for
};

}  // namespace

std::shared_ptr<const Json> parse_json(ByteSpan text, Flaws& flaws) {
    const Screening screened(text_of(text), flaws);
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

#include "asset/import/gltf/uri.h"

#include "base/spelling.h"

#include <algorithm>
#include <charconv>

namespace oriel::gltf {
namespace {

/// A percent sign without two hex digits stands for itself, as in the name "100%.png".
std::string decode_percents(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        std::uint8_t byte = 0;
        const char* digits = text.data() + i + 1;
        const bool escaped =
            text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escaped ? char(byte) : text[i];
        if (escaped) i += 2;
    }
    return decoded;
}

int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9') return letter - '0' + 52;
    if (letter == '+' || letter == '-') return 62;
    return letter == '/' || letter == '_' ? 63 : -1;
}

Bytes decode_base64(std::string_view text, const JsonCursor& uri) {
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    uint pending = 0, pending_bits = 0;
    for (const char letter : text) {
        const int digit = base64_digit(letter);
        if (digit < 0) {
            if (letter == '=' || letter == '\n' || letter == '\r' || letter == ' ') continue;
            uri.fail("has the byte {:#04x}, which is not base64", std::uint8_t(letter));
        }
        pending = pending << 6 | digit;
        pending_bits += 6;
        if (pending_bits < 8) continue;
        pending_bits -= 8;
        bytes.push_back(std::uint8_t(pending >> pending_bits));
    }
    return bytes;
}

}  // namespace

bool is_data_uri(const JsonCursor& uri) {
    return lower_case(uri.text().substr(0, 5)) == "data:";
}

Bytes decode_data_uri(const JsonCursor& uri) {
    const std::string_view text = uri.text();
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) uri.fail("is a data URI without a comma");
    const std::string payload = decode_percents(text.substr(comma + 1));
    if (lower_case(text.substr(0, comma)).ends_with(";base64")) return decode_base64(payload, uri);
    return {payload.begin(), payload.end()};
}

std::string file_name_of(const JsonCursor& uri) {
    constexpr std::string_view file_scheme = "file://";
    std::string_view text = uri.text();
    if (text.starts_with("file:///")) text.remove_prefix(file_scheme.size());
    if (text.starts_with("//") || text.find("://") != std::string_view::npos) {
        uri.fail("is '{:.200}', and nothing is fetched from a network; put the file beside the model and name it there",
                 text);
    }
    return decode_percents(text);
}

}  // namespace oriel::gltf

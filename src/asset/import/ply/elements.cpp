#include "asset/import/ply/elements.h"

#include <array>
#include <bit>
#include <cmath>

#include "base/error.h"
#include "base/spelling.h"
#include "base/text_scan.h"

namespace oriel::ply {
namespace {

struct TypeInfo {
    std::string_view name;
    std::string_view sized_name;
    std::size_t bytes;
    double (*decode)(std::uint64_t bits);
};

template <class Number, class Bits>
constexpr TypeInfo describe_type(std::string_view name, std::string_view sized_name) {
    return {name, sized_name, sizeof(Number),
            [](std::uint64_t bits) { return double(std::bit_cast<Number>(Bits(bits))); }};
}

/// By Type.
constexpr std::array types = {describe_type<std::int8_t, std::uint8_t>("char", "int8"),
                              describe_type<std::uint8_t, std::uint8_t>("uchar", "uint8"),
                              describe_type<std::int16_t, std::uint16_t>("short", "int16"),
                              describe_type<std::uint16_t, std::uint16_t>("ushort", "uint16"),
                              describe_type<std::int32_t, std::uint32_t>("int", "int32"),
                              describe_type<std::uint32_t, std::uint32_t>("uint", "uint32"),
                              describe_type<float, std::uint32_t>("float", "float32"),
                              describe_type<double, std::uint64_t>("double", "float64")};

Type type_named(std::string_view name) {
    for (std::size_t index = 0; index < types.size(); ++index) {
        if (types[index].name == name || types[index].sized_name == name) return Type(index);
    }
    fail("has a property of the unknown type '{:.40}'", name);
}

Encoding encoding_named(std::string_view name) {
    if (name == "ascii") return Encoding::text;
    if (name == "binary_little_endian") return Encoding::little_endian;
    if (name == "binary_big_endian") return Encoding::big_endian;
    fail("has the unknown format '{:.40}'", name);
}

Element read_element(std::string_view line) {
    const std::string_view name = take_word(line), count = take_word(line);
    if (const auto rows = number_in<std::uint32_t>(count)) return {name, *rows};
    fail("has the element '{:.40}' with the count '{:.40}'", name, count);
}

Property read_property(std::string_view line) {
    Property property;
    std::string_view type = take_word(line);
    if (type == "list") {
        property.length_type = type_named(take_word(line));
        type = take_word(line);
    }
    property.type = type_named(type);
    property.name = take_word(line);
    return property;
}

void check_room(const Header& header) {
    std::uint64_t room = header.body.size() + 1;  // the last number of a text needs no blank after it
    for (const Element& element : header.elements) {
        std::uint64_t least_row_bytes = 0;
        for (const Property& property : element.properties) {
            const std::size_t stored = types[std::size_t(property.length_type.value_or(property.type))].bytes;
            least_row_bytes += header.encoding == Encoding::text ? 2 : stored;
        }
        if (least_row_bytes > 0 && element.count > room / least_row_bytes) {
            fail("is truncated: its header promises {} of the element '{:.40}', but it has room for {}", element.count,
                 element.name, room / least_row_bytes);
        }
        room -= element.count * least_row_bytes;
    }
}

}  // namespace

std::optional<std::size_t> Element::find(std::initializer_list<std::string_view> names) const {
    const auto found = std::ranges::find_first_of(properties, names, {}, &Property::name);
    return found == properties.end() ? std::nullopt : std::optional(std::size_t(found - properties.begin()));
}

Header read_header(std::string_view file) {
    Header header;
    take_line(file);
    while (true) {
        if (file.empty()) fail("is truncated: its header has no end_header");
        std::string_view line = take_line(file);
        const std::string_view keyword = take_word(line);
        if (keyword == "end_header") break;
        if (keyword == "format") header.encoding = encoding_named(take_word(line));
        if (keyword == "element") header.elements.push_back(read_element(line));
        if (keyword == "property" && header.elements.empty()) fail("has a property before any element");
        if (keyword == "property") header.elements.back().properties.push_back(read_property(line));
        if (keyword == "comment" && lower_case(take_word(line)) == "texturefile") {
            header.texture_files.push_back(without_blanks(line));
        }
    }
    header.body = file;
    check_room(header);
    return header;
}

double RowReader::read_value(Type type, const Element& element) {
    const TypeInfo& info = types[std::size_t(type)];
    const std::string_view stored = encoding_ == Encoding::text ? take_word(rest_) : rest_.substr(0, info.bytes);
    if (stored.size() < (encoding_ == Encoding::text ? 1 : info.bytes)) {
        fail("is truncated: it ends within the element '{:.40}'", element.name);
    }
    if (encoding_ == Encoding::text) return number_in<double>(stored).value_or(NAN);
    rest_.remove_prefix(info.bytes);
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < info.bytes; ++i) {
        bits = bits << 8 | std::uint8_t(stored[encoding_ == Encoding::big_endian ? i : info.bytes - 1 - i]);
    }
    return info.decode(bits);
}

void RowReader::read(const Element& element) {
    values_.clear();
    starts_.assign(1, 0);
    for (const Property& property : element.properties) {
        const double length = property.length_type ? read_value(*property.length_type, element) : 1;
        if (property.length_type && !(length >= 0 && length <= double(rest_.size()))) {
            fail("is truncated or damaged: the list '{:.40}' has the length {}", property.name, length);
        }
        for (auto left = std::size_t(length); left > 0; --left) values_.push_back(read_value(property.type, element));
        starts_.push_back(values_.size());
    }
    // A row is a line, and some have more values than the header declares.
    if (encoding_ == Encoding::text) take_line(rest_);
}

}  // namespace oriel::ply

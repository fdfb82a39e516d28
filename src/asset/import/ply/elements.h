// The structure of a PLY file: a header that declares elements, and then the rows of each.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oriel::ply {

enum class Type { int8, uint8, int16, uint16, int32, uint32, float32, float64 };
enum class Encoding { text, little_endian, big_endian };

struct Property {
    std::string_view name;
    Type type = Type::float32;
    std::optional<Type> length_type;  // set if it is a list
};

struct Element {
    std::string_view name;
    std::uint64_t count = 0;
    std::vector<Property> properties;

    /// Returns the place of the first of these properties that the element has.
    std::optional<std::size_t> find(std::initializer_list<std::string_view> names) const;
};

struct Header {
    Encoding encoding = Encoding::text;
    std::vector<Element> elements;
    std::vector<std::string_view> texture_files;  // from MeshLab's comments
    std::string_view body;
};

/// Throws if the header is malformed, or promises more rows than the file can hold.
Header read_header(std::string_view file);

/// Reads the rows of all elements, in order.
class RowReader {
public:
    explicit RowReader(const Header& header) : encoding_(header.encoding), rest_(header.body) {}

    /// Reads the next row, which is one of this element's. Throws if the file ends within it.
    void read(const Element& element);

    /// The values of a property in that row.
    std::span<const double> list(std::size_t property) const {
        return std::span(values_).subspan(starts_[property], starts_[property + 1] - starts_[property]);
    }
    double value(std::size_t property) const { return list(property).empty() ? 0 : list(property).front(); }

private:
    double read_value(Type type, const Element& element);

    Encoding encoding_;
    std::string_view rest_;
    std::vector<double> values_;
    std::vector<std::size_t> starts_;
};

}  // namespace oriel::ply

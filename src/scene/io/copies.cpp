#include "scene/io/copies.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <glm/trigonometric.hpp>
#include <random>

#include "asset/input_limits.h"
#include "base/error.h"
#include "base/spelling.h"
#include "base/text_scan.h"
#include "scene/world/transform.h"

namespace oriel::scene {
namespace {

enum Column { x, y, z, qx, qy, qz, qw, sx, sy, sz, scale, column_count };
const std::vector<std::string> column_names = {"x", "y", "z", "qx", "qy", "qz", "qw", "sx", "sy", "sz", "scale"};

using Cells = std::vector<std::string_view>;

std::string_view trim(std::string_view text) {
    constexpr std::string_view padding = " \t\"";
    const std::size_t first = text.find_first_not_of(padding);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(padding) + 1 - first);
}

/// A semicolon or a tab outranks a comma, so that a decimal comma is refused rather than read as two numbers.
char separator_of(std::string_view line) {
    for (const char separator : {';', '\t', ','}) {
        if (line.find(separator) != std::string_view::npos) return separator;
    }
    return ' ';
}

/// Leaves out the empty cells at the end, which spreadsheets add.
void split(std::string_view line, char separator, Cells& cells) {
    cells.clear();
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.find(separator, start), line.size());
        const std::string_view cell = trim(line.substr(start, end - start));
        if (!cell.empty() || separator != ' ') cells.push_back(cell);
        start = end + 1;
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

std::optional<double> parse_number(std::string_view cell) {
    if (cell.starts_with('+')) cell.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
    if (error != std::errc() || end != cell.data() + cell.size()) return std::nullopt;
    return number;
}

class CopyReader {
public:
    explicit CopyReader(std::string_view source) : source_(source) {}

    void read(std::string_view line, std::size_t number) {
        line_number_ = number;
        // A comment needs its space, since a spreadsheet writes #N/A where a number is missing.
        if (const std::string_view text = trim(line); text.empty() || text == "#" || text.starts_with("# ")) return;
        if (columns_.empty()) separator_ = separator_of(line);
        split(line, separator_, cells_);
        if (cells_.empty()) return;
        if (columns_.empty()) {
            if (std::ranges::none_of(cells_, [](std::string_view cell) { return parse_number(cell).has_value(); })) {
                read_header();
                return;
            }
            assume_columns();
        }
        if (copies_.size() == limits::instances) refuse(fmt::format("more than {} copies", limits::instances));
        copies_.push_back(read_transform());
    }

    std::vector<dmat4> take() { return std::move(copies_); }

private:
    [[noreturn]] void refuse(std::string_view why) const { fail("{}: line {}: {}", source_, line_number_, why); }

    bool has(Column column) const { return std::ranges::count(columns_, column) != 0; }

    void read_header() {
        for (const std::string_view cell : cells_) {
            const auto found = std::ranges::find(column_names, lower_case(cell));
            if (found == column_names.end()) {
                refuse(
                    fmt::format("column {} has an unknown name; choose from x, y, z, qx, qy, qz, qw, scale, sx, "
                                "sy, sz, or begin a comment with \"# \"",
                                columns_.size() + 1));
            }
            const auto column = Column(found - column_names.begin());
            if (has(column)) refuse(fmt::format("the column \"{}\" appears twice", *found));
            columns_.push_back(column);
        }
        if (!has(x) || !has(y) || !has(z)) refuse("the columns x, y and z are needed");
        if (has(qx) != has(qw) || has(qy) != has(qw) || has(qz) != has(qw)) refuse("qx, qy, qz and qw go together");
    }

    void assume_columns() {
        switch (cells_.size()) {
            case 3:
                columns_ = {x, y, z};
                break;
            case 7:
                columns_ = {x, y, z, qx, qy, qz, qw};
                break;
            case 8:
                columns_ = {x, y, z, qx, qy, qz, qw, scale};
                break;
            case 10:
                columns_ = {x, y, z, qx, qy, qz, qw, sx, sy, sz};
                break;
            default:
                refuse(fmt::format("{} values, but a file without a header has 3, 7, 8 or 10", cells_.size()));
        }
    }

    dmat4 read_transform() const {
        if (cells_.size() != columns_.size()) {
            refuse(fmt::format("{} values, but the first line has {}", cells_.size(), columns_.size()));
        }
        std::array<double, column_count> value = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1};
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            const std::optional<double> number = parse_number(cells_[i]);
            if (!number || !(std::abs(*number) <= max_field_magnitude)) {
                refuse(fmt::format("{} must be a number such as -1.5, within ±{:g}", column_names[columns_[i]],
                                   max_field_magnitude));
            }
            value[columns_[i]] = *number;
        }
        const std::optional<dmat3> rotation = rotation_of({value[qx], value[qy], value[qz], value[qw]});
        if (!rotation) refuse("qx, qy, qz, qw must be a quaternion of length 1");
        return compose({value[x], value[y], value[z]}, *rotation,
                       dvec3(value[sx], value[sy], value[sz]) * value[scale]);
    }

    std::string_view source_;
    std::size_t line_number_ = 0;
    char separator_ = ',';
    std::vector<Column> columns_;
    Cells cells_;
    std::vector<dmat4> copies_;
};

void check_text(std::string_view text, std::string_view source) {
    if (text.find('\0') != std::string_view::npos) fail("{}: not UTF-8 text; save it as CSV in UTF-8", source);
}

dmat3 turn_about_y(double radians) {
    const double cosine = std::cos(radians);
    const double sine = std::sin(radians);
    return {dvec3(cosine, 0, -sine), dvec3(0, 1, 0), dvec3(sine, 0, cosine)};
}

}  // namespace

InputFile open_copies(const std::filesystem::path& file, const std::filesystem::path& confine_to) {
    InputFile input(file, confine_to);
    check_text(text_of(input.head(4096)), file.string());
    return input;
}

std::uint64_t count_copies(const InputFile& file) {
    std::ifstream stream(file.path(), std::ios::binary);
    std::vector<char> block(1 << 20);
    std::uint64_t count = 0;
    bool is_line_start = true;
    while (count <= limits::instances && stream.read(block.data(), std::ssize(block)).gcount() > 0) {
        for (const char letter : std::span(block).first(stream.gcount())) {
            count += is_line_start && ((letter >= '0' && letter <= '9') || letter == '-');
            is_line_start = letter == '\n' || letter == '\r' || (is_line_start && (letter == ' ' || letter == '"'));
        }
    }
    return count;
}

std::uint64_t count_copies(const CopyGrid& grid, std::string_view place) {
    const double count = double(grid.count.x) * grid.count.y * grid.count.z;
    if (count > limits::instances)
        fail("{}/count makes {:.0f} copies, but the limit is {}", place, count, limits::instances);
    return std::uint64_t(count);
}

std::vector<dmat4> grid_copies(const CopyGrid& grid, std::string_view place, bool is_z_up) {
    // The standard fixes this engine's output but not that of its distributions, so the fraction is taken by hand.
    std::mt19937 random(grid.seed);
    const double radians_per_step = glm::radians(grid.random_turn) / 0x1p32;
    std::vector<dmat4> copies;
    copies.reserve(count_copies(grid, place));
    for (uint layer = 0; layer < grid.count.z; ++layer) {
        for (uint row = 0; row < grid.count.y; ++row) {
            for (uint column = 0; column < grid.count.x; ++column) {
                dmat3 turn = turn_about_y(double(random()) * radians_per_step);
                if (is_z_up) turn = z_up_from_y_up * turn * glm::transpose(z_up_from_y_up);
                copies.push_back(compose(dvec3(column, row, layer) * grid.spacing, turn, grid.scale));
            }
        }
    }
    return copies;
}

std::vector<dmat4> parse_copies(std::string_view text, std::string_view source) {
    check_text(text, source);
    text = without_byte_order_mark(text);
    CopyReader reader(source);
    for (std::size_t number = 1; !text.empty(); ++number) reader.read(take_line(text), number);
    return reader.take();
}

}  // namespace oriel::scene

#include "asset/image/color_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "asset/input_limits.h"
#include "base/error.h"
#include "base/file.h"
#include "base/spelling.h"
#include "base/text_scan.h"

namespace oriel {
namespace {

/// Video levels put black at 64 and white at 940, of 1,023.
vec3 full_from_video(vec3 level) {
    return (level * 1023.0f - 64.0f) / 876.0f;
}

/// Reads a .cube file. Its errors name the line but quote nothing, since a scene may name any file as its table.
class CubeReader {
public:
    explicit CubeReader(std::string_view source) : source_(source) {}

    void read_line(std::string_view line) {
        ++line_;
        line = line.substr(0, line.find('#'));
        std::string_view rest = line;
        const std::string_view word = take_word(rest);
        if (word.empty()) return;
        if (std::string_view("+-.0123456789").find(word.front()) != std::string_view::npos) return read_entry(line);
        read_keyword(word, rest);
    }

    ColorTable finish() {
        line_ = std::max(line_, 1u);
        if (wanted() == 0) refuse("the file ends without a LUT_3D_SIZE or a LUT_1D_SIZE");
        if (held() < wanted()) refuse(fmt::format("the file ends after {} of its {} entries", held(), wanted()));
        return std::move(table_);
    }

private:
    [[noreturn]] void refuse(const std::string& reason) const { fail("{}: line {}: {}", source_, line_, reason); }

    std::size_t held() const { return table_.curves.entries.size() + table_.cube.entries.size(); }
    std::size_t wanted() const {
        return table_.curves.side + std::size_t{table_.cube.side} * table_.cube.side * table_.cube.side;
    }

    float read_number(std::string_view word) const {
        const char* start = word.data() + (word.starts_with('+') ? 1 : 0);
        double number = 0;
        const auto [end, error] = std::from_chars(start, word.data() + word.size(), number);
        if (error != std::errc() || end != word.data() + word.size() ||
            !(std::abs(number) <= limits::color_table_value)) {
            refuse(fmt::format("a value is not a number within ±{:g}", limits::color_table_value));
        }
        return float(number);
    }

    vec3 read_numbers(std::string_view text, int count, std::string_view name) const {
        vec3 numbers(0);
        int found = 0;
        for (std::string_view word = take_word(text); !word.empty(); word = take_word(text), ++found) {
            if (found < count) numbers[found] = read_number(word);
        }
        if (found != count) {
            refuse(fmt::format("{} needs {} number{}, but has {}", name, count, count == 1 ? "" : "s", found));
        }
        return numbers;
    }

    uint read_side(std::string_view text, std::string_view name, uint most) const {
        const float side = read_numbers(text, 1, name).x;
        if (side < 2 || side > float(most) || side != std::floor(side)) {
            refuse(fmt::format("{} is {:g}, but must be a whole number from 2 to {}", name, side, most));
        }
        return uint(side);
    }

    void read_range(ColorTable::Lut& lut, std::string_view text, std::string_view name) {
        const vec3 ends = read_numbers(text, 2, name);
        lut.low = vec3(ends.x);
        lut.high = vec3(ends.y);
        domain_line_ = line_;
    }

    void read_keyword(std::string_view word, std::string_view rest) {
        const std::string keyword = lower_case(word);
        if (held() > 0) refuse("a word stands among the entries, which must be numbers");
        if (!keywords_.insert(keyword).second) refuse(fmt::format("{} is given twice", word));
        if (keyword == "lut_1d_size") {
            table_.curves.side = read_side(rest, word, limits::color_curve_length);
        } else if (keyword == "lut_3d_size") {
            table_.cube.side = read_side(rest, word, limits::color_cube_side);
        } else if (keyword == "lut_1d_input_range") {
            read_range(table_.curves, rest, word);
        } else if (keyword == "lut_3d_input_range") {
            read_range(table_.cube, rest, word);
        } else if (keyword == "domain_min" || keyword == "domain_max") {
            (keyword == "domain_min" ? low_ : high_) = read_numbers(rest, 3, word);
            domain_line_ = line_;
        } else if (keyword != "title" && keyword != "lut_in_video_range" && keyword != "lut_out_video_range") {
            refuse("this is neither an entry nor a keyword of a .cube file that Oriel reads");
        }
    }

    /// The domain is that of the part which sees the input.
    void end_header() {
        if (wanted() == 0) refuse("an entry comes before any LUT_3D_SIZE or LUT_1D_SIZE");
        ColorTable::Lut& first = table_.curves.side > 0 ? table_.curves : table_.cube;
        if (keywords_.contains("domain_min")) first.low = low_;
        if (keywords_.contains("domain_max")) first.high = high_;
        if (keywords_.contains("lut_in_video_range")) {
            first.low = full_from_video(first.low);
            first.high = full_from_video(first.high);
        }
        for (const ColorTable::Lut* lut : {&table_.curves, &table_.cube}) {
            constexpr float narrowest = 1e-9f;
            if (glm::all(glm::greaterThan(lut->high - lut->low, vec3(narrowest)))) continue;
            line_ = domain_line_;
            refuse("the domain's maximum must lie above its minimum");
        }
    }

    void read_entry(std::string_view line) {
        if (held() == 0) end_header();
        if (held() == wanted()) refuse(fmt::format("the table already has all its {} entries", wanted()));
        const bool is_curve = held() < table_.curves.side;
        const bool is_output = !is_curve || table_.cube.side == 0;
        const vec3 entry = read_numbers(line, 3, "an entry");
        (is_curve ? table_.curves : table_.cube)
            .entries.push_back(is_output && keywords_.contains("lut_out_video_range") ? full_from_video(entry) : entry);
    }

    std::string_view source_;
    uint line_ = 0;
    uint domain_line_ = 0;
    std::set<std::string> keywords_;
    vec3 low_{0};
    vec3 high_{1};
    ColorTable table_;
};

}  // namespace

ColorTable parse_color_table(std::string_view text, std::string_view source) {
    text = without_byte_order_mark(text);
    CubeReader reader(source);
    while (!text.empty()) reader.read_line(take_line(text));
    return reader.finish();
}

ColorTable load_color_table(const std::filesystem::path& file, const std::filesystem::path& confine_to) {
    const Bytes text = InputFile(file, confine_to).read(limits::color_table_bytes, "a colour table");
    return parse_color_table(text_of(text), file.string());
}

}  // namespace oriel

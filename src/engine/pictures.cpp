#include <oriel/pictures.h>

#include <cmath>
#include <limits>

#include "asset/image/image_io.h"
#include "base/error.h"

namespace oriel::inline v1 {

namespace fs = std::filesystem;

namespace {

/// Returns the 16-bit levels of a picture with one channel. A depth that is not 0 stays so.
template <class Number>
std::vector<std::uint16_t> to_levels(const std::vector<Number>& values, double unit, const fs::path& file) {
    constexpr bool is_depth = std::is_floating_point_v<Number>;
    constexpr double highest = std::numeric_limits<std::uint16_t>::max();
    if (!(unit > 0 && std::isfinite(unit))) fail("{}: depth_unit is {}, but must be above 0", file.string(), unit);
    std::vector<std::uint16_t> levels(values.size());
    const double scale = 1 / unit;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const double level = values[index] * scale + 0.5;
        if (!(level >= 0 && level < highest + 1)) {
            fail("{}: a pixel holds {}, but a 16-bit PNG ends at {:g}; {}", file.string(), values[index],
                 highest * unit, is_depth ? "raise the depth unit, or save it as .npy" : "save it as .npy");
        }
        levels[index] = std::max(std::uint16_t(level), std::uint16_t(values[index] > 0));
    }
    return levels;
}

bool names_jpeg(const fs::path& file) {
    const std::string extension = lower_extension(file);
    return extension == ".jpg" || extension == ".jpeg";
}

}  // namespace

void check_format(Output output, const fs::path& file) {
    const std::string extension = lower_extension(file);
    const bool is_display = output == Output::display;
    if (is_display && names_jpeg(file)) return;
    const bool may_be_png = is_display || describe(output).channels == 1;
    if (extension == ".png" ? may_be_png : !is_display && (extension == ".exr" || extension == ".npy")) return;
    fail("{}: the {} picture is saved as {}", file.string(), describe(output).name,
         is_display   ? ".png or .jpg"
         : may_be_png ? ".exr, .npy or .png"
                      : ".exr or .npy");
}

void save(const Pictures& pictures, Output output, const fs::path& file) {
    check_format(output, file);
    check_replaceable(file);
    const uvec2 size(pictures.size.width, pictures.size.height);
    const bool is_exr = lower_extension(file) == ".exr";
    const OutputInfo& info = describe(output);
    const auto write = [&]<class Number>(OutputInfo::Member<Number> member) {
        const std::vector<Number>& values = pictures.*member;
        if (values.empty() || values.size() != std::size_t{size.x} * size.y * info.channels) {
            fail("{}: there is no {} picture of {}x{}; ask for that output when drawing", file.string(), info.name,
                 size.x, size.y);
        }
        if constexpr (std::is_same_v<Number, std::uint8_t>) {
            names_jpeg(file) ? write_jpeg(file, size, values) : write_png(file, size, values, pictures.has_alpha);
        } else if (lower_extension(file) == ".png") {
            const double usual_unit = std::is_same_v<Number, float> ? 1.0 / 65535 : 1;
            write_png(file, size, to_levels(values, output == Output::depth ? pictures.depth_unit : usual_unit, file));
        } else if constexpr (std::is_same_v<Number, float>) {
            is_exr ? write_exr(file, size, info.channels, values) : write_npy(file, size, info.channels, values);
        } else {
            is_exr ? write_exr(file, size, values) : write_npy(file, size, values);
        }
    };
    std::visit(write, info.member);
}

std::vector<std::uint8_t> encode_grey_png(std::span<const std::uint8_t> levels, Size size) {
    if (levels.empty() || levels.size() != std::size_t{size.width} * size.height)
        fail("a grey picture of {}x{} cannot have {} levels", size.width, size.height, levels.size());
    return encode_png(make_image({size.width, size.height}, PixelFormat::r8, {levels.begin(), levels.end()}));
}

}  // namespace oriel::inline v1

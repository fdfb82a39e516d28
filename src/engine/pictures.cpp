#include <oriel/pictures.h>

#include "asset/image/image_io.h"
#include "base/error.h"

namespace oriel::inline v1 {
namespace {

namespace fs = std::filesystem;

std::string_view name_of(Output output) {
    constexpr std::array names = {"display", "linear", "depth", "normal", "id", "motion", "class"};
    return names.at(std::size_t(output));
}

}  // namespace

void check_format(Output output, const fs::path& file) {
    const std::string extension = lower_extension(file);
    const bool is_display = output == Output::display;
    if (is_display ? extension == ".png" : extension == ".exr" || extension == ".npy") return;
    fail("{}: the {} picture is saved as {}", file.string(), name_of(output), is_display ? ".png" : ".exr or .npy");
}

void save(const Pictures& pictures, Output output, const fs::path& file) {
    check_format(output, file);
    check_replaceable(file);
    const uvec2 size(pictures.size.width, pictures.size.height);
    const bool is_exr = lower_extension(file) == ".exr";
    const auto check_length = [&](std::size_t length, uint channels) {
        if (length != 0 && length == std::size_t{size.x} * size.y * channels) return;
        fail("{}: there is no {} picture of {}x{}; ask for that output when drawing", file.string(), name_of(output),
             size.x, size.y);
    };
    const auto save_floats = [&](const std::vector<float>& values, uint channels) {
        check_length(values.size(), channels);
        is_exr ? write_exr(file, size, channels, values) : write_npy(file, size, channels, values);
    };
    const auto save_words = [&](const std::vector<std::uint32_t>& values) {
        check_length(values.size(), 1);
        is_exr ? write_exr(file, size, values) : write_npy(file, size, values);
    };
    switch (output) {
        case Output::display:
            check_length(pictures.display.size(), 4);
            return write_png(file, size, pictures.display, pictures.has_alpha);
        case Output::linear:
            return save_floats(pictures.linear, 4);
        case Output::depth:
            return save_floats(pictures.depth, 1);
        case Output::normal:
            return save_floats(pictures.normal, 3);
        case Output::motion:
            return save_floats(pictures.motion, 2);
        case Output::ids:
            return save_words(pictures.ids);
        case Output::classes:
            return save_words(pictures.classes);
    }
}

}  // namespace oriel::inline v1

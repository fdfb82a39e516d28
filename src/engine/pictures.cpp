#include <oriel/pictures.h>

#include "asset/image/image_io.h"
#include "base/error.h"

namespace oriel::inline v1 {

namespace fs = std::filesystem;

void check_format(Output output, const fs::path& file) {
    const std::string extension = lower_extension(file);
    const bool is_display = output == Output::display;
    if (is_display ? extension == ".png" : extension == ".exr" || extension == ".npy") return;
    fail("{}: the {} picture is saved as {}", file.string(), describe(output).name,
         is_display ? ".png" : ".exr or .npy");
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
            write_png(file, size, values, pictures.has_alpha);
        } else if constexpr (std::is_same_v<Number, float>) {
            is_exr ? write_exr(file, size, info.channels, values) : write_npy(file, size, info.channels, values);
        } else {
            is_exr ? write_exr(file, size, values) : write_npy(file, size, values);
        }
    };
    std::visit(write, info.member);
}

}  // namespace oriel::inline v1

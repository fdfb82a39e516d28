#include <fmt/format.h>

#include "cli/progress.h"
#include "cli/report.h"

namespace oriel::cli {

void bake(const BakeArguments& arguments) {
    const std::filesystem::path& model = arguments.model.file;
    const auto output = arguments.output.empty() ? model.filename().replace_extension(".oriel") : arguments.output;
    check_writable(output);
    const std::vector<std::string> warnings = [&] {
        Progress progress("baking");
        return bake_model(model, output,
                          {.confine_to = arguments.model.confine_to,
                           .cache_folder = {},  // a second copy would be of no use
                           .on_progress = [&](std::string_view stage, double done) { progress.update(stage, done); },
                           .allow = arguments.model.allow},
                          arguments.lossless);
    }();
    print_warnings(warnings);
    fmt::print(stderr, "wrote {}, {:.1f} MiB\n", printable(output.string()),
               mebibytes(std::filesystem::file_size(output)));
}

}  // namespace oriel::cli

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>

#include "cli/commands.h"

namespace oriel::cli {

void edit(const EditArguments& arguments) {
    const std::filesystem::path program =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("oriel-editor");
    execl(program.c_str(), program.c_str(), arguments.engine.device.c_str(),
          arguments.engine.validation ? "validate" : "", arguments.file.c_str(), nullptr);
    throw Error(fmt::format("cannot start the editor, {}: {}", program.string(), std::strerror(errno)));
}

}  // namespace oriel::cli

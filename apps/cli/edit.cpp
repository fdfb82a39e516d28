#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "cli/commands.h"

namespace oriel::cli {

void edit(const EditArguments& arguments) {
    const std::filesystem::path program =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("oriel-editor");
    const auto& [file, confine_to, allow, up] = arguments.scene;
    std::vector<std::string> words = {program, arguments.engine.device, arguments.engine.validation ? "validate" : "",
                                      file, confine_to.value_or("")};
    words.insert(words.end(), allow.begin(), allow.end());
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    execv(program.c_str(), pointers.data());
    throw Error(fmt::format("cannot start the editor, {}: {}", program.string(), std::strerror(errno)));
}

}  // namespace oriel::cli

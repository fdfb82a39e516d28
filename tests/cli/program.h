// Runs the shipped program as a user does.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstring>

#include "support/surroundings.h"

namespace oriel::test {

class Program : public testing::Test {
protected:
    Program() {
        folder.write("a scène.json", R"({"settings": {"antialiasing": {"samples": 2}}, "entities": [
            {"name": "a \"box\"", "shape": {}},
            {"name": "main", "position": [0, 0, 3], "camera": {}},
            {"name": "far", "position": [0, 0, 10], "camera": {"type": "orthographic"}}]})");
    }

    /// Runs in the scratch folder, and returns the exit status.
    int run(const std::string& arguments) {
        const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "oriel";
        static const ScratchFolder cache;
        const std::string command = "cd '" + folder.path().string() + "' && XDG_CACHE_HOME='" + cache.path().string() +
                                    "' " + variables + " '" + program.string() + "' " + arguments +
                                    " >out.txt 2>errors.txt";
        const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): as a user would
        out = read_text(folder / "out.txt");
        errors = read_text(folder / "errors.txt");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    int run_on_device(const std::string& arguments) { return run(arguments + " --validate --device " + test_device()); }
    int render(const std::string& flags) { return run_on_device("render 'a scène.json' --size 33x21 " + flags); }

    /// The values of a .npy file, after checking its header.
    template <class Value>
    std::vector<Value> read_npy(const std::string& name, const std::string& shape) const {
        const std::string bytes = read_text(folder / name);
        const std::size_t start = 10 + std::uint8_t(bytes.at(8)) + 256 * std::uint8_t(bytes.at(9));
        EXPECT_THAT(bytes.substr(0, start), testing::HasSubstr(shape));
        std::vector<Value> values((bytes.size() - start) / sizeof(Value));
        std::memcpy(values.data(), bytes.data() + start, values.size() * sizeof(Value));
        return values;
    }

    static constexpr std::size_t middle = 33 * 21 / 2;

    ScratchFolder folder;
    std::string variables;  // for the program's environment
    std::string out;
    std::string errors;
};

}  // namespace oriel::test

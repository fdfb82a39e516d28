// Running the example programs, which lie beside the test's own, under Vulkan's validation layer.
#pragma once

#include <fcntl.h>
#include <gmock/gmock.h>
#include <oriel/oriel.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/surroundings.h"

namespace oriel::test {

/// A program that runs in a folder, with its output in a file there. It is stopped with this object.
class Process {
public:
    Process(std::vector<std::string> words, const std::filesystem::path& folder)
        : log_(folder / (std::filesystem::path(words[0]).filename().string() + ".log")) {
        std::vector<char*> arguments(words.size() + 1);
        for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
        id_ = fork();
        if (id_ < 0) throw std::runtime_error("cannot start " + words[0]);
        if (id_ != 0) return;
        const int file = open(log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
        if (dup2(file, 1) >= 0 && dup2(file, 2) >= 0 && chdir(folder.c_str()) == 0)
            execvp(arguments[0], arguments.data());
        _exit(not_found);
    }
    ~Process() { stop(SIGTERM); }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    static constexpr int not_found = 127;

    pid_t id() const { return id_; }
    bool is_running() { return !reap(WNOHANG); }
    /// Returns its exit status, or -1 if a signal ended it.
    int wait() {
        reap(0);
        return WIFEXITED(*status_) ? WEXITSTATUS(*status_) : -1;
    }
    int stop(int signal) {
        if (is_running()) kill(id_, signal);
        return wait();
    }
    std::string output() const { return read_text(log_); }

private:
    bool reap(int options) {
        int status = 0;
        if (!status_ && waitpid(id_, &status, options) != 0) status_ = status;
        return status_.has_value();
    }

    std::filesystem::path log_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

/// Also sets up the environment that it is to run in.
inline std::string validated_program(const std::string& name) {
    // A validating engine says where the built-in layers are. It is never destroyed: see shared_engine.
    [[maybe_unused]] static const Engine& engine = *new Engine({.device = test_device(), .validation = true});
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", 1);
    setenv("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true", 1);
    setenv("VK_LOADER_DEBUG", "layer", 1);
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

inline std::string validated_example(const std::string& name) {
    return validated_program("example_" + name);
}

inline void expect_validated_and_clean(const std::string& output) {
    EXPECT_THAT(output, testing::HasSubstr("Insert instance layer \"VK_LAYER_KHRONOS_validation\""));
    EXPECT_THAT(output, testing::Not(testing::ContainsRegex("Validation (Error|Warning|Performance)")));
}

}  // namespace oriel::test

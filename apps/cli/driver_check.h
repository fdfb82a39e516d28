// Explains why a GPU that the kernel sees is not among Vulkan's devices.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace oriel::cli {

struct Machine {
    std::filesystem::path root = "/";              // where /sys, /dev, /etc and /usr are
    std::map<std::string, std::string> variables;  // of the environment
    std::set<std::uint32_t> working_vendors;       // the PCI ids of the GPUs that Vulkan lists
};

struct Finding {
    std::string problem;
    std::string cure;
};

/// Empty if there is no GPU, or if Vulkan lists one of each maker's. It only looks at files.
std::vector<Finding> check_drivers(const Machine& machine);

}  // namespace oriel::cli

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "cli/driver_check.h"
#include "cli/progress.h"
#include "cli/report.h"

namespace oriel::cli {
namespace {

void print_devices(const std::vector<DeviceInfo>& devices) {
    fmt::print("Vulkan devices{}\n", devices.empty() ? ": none" : "");
    for (const DeviceInfo& device : devices) {
        fmt::print("  {}  {}\n     {}, {:.0f} MiB, {}\n     {}\n", device.index, device.name,
                   device.is_cpu ? "CPU" : "GPU", mebibytes(device.memory_bytes), device.driver, device.uuid);
        if (!device.missing.empty()) fmt::print("     unusable: it lacks {}\n", fmt::join(device.missing, ", "));
    }
}

Machine this_machine(const std::vector<DeviceInfo>& devices) {
    Machine machine;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const std::size_t equals = text.find('=');
        machine.variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    for (const DeviceInfo& device : devices) {
        if (!device.is_cpu) machine.working_vendors.insert(device.vendor_id);
    }
    return machine;
}

/// Draws a red cube whose front face is 2 m away, and checks the middle pixel and a corner.
void draw_test_frame(Engine& engine) {
    const Scene scene = Scene::parse(R"({"entities": [{"shape": {}, "material": {"base_color": [1, 0, 0]}}]})");
    constexpr std::uint32_t side = 65;
    const View view{scene, {.position = {0, 0, 2.5}}, {side, side}};
    const Progress progress("drawing a test frame");
    const Frame frame = engine.render_frame(view, {}, {Output::display, Output::depth, Output::ids});
    const Pictures& pictures = frame.views.front();
    constexpr std::size_t middle = side * side / 2;
    const bool is_red = pictures.display[middle * 4] > pictures.display[middle * 4 + 1] + 32;
    if (pictures.ids[middle] != 1 || pictures.ids[0] != 0 || std::abs(pictures.depth[middle] - 2) > 1e-3 || !is_red) {
        throw Error(fmt::format("the test frame on {} is wrong; update its driver", engine.device().name));
    }
}

}  // namespace

void doctor(const EngineOptions& options) {
    const std::vector<DeviceInfo> devices = list_devices();
    fmt::print("Oriel {}\n", version());
    print_devices(devices);
    const Machine machine = this_machine(devices);
    const std::vector<Finding> findings = check_drivers(machine);
    for (const Finding& finding : findings) fmt::print("{}.\n  Cure: {}\n", finding.problem, finding.cure);
    if (findings.empty() && machine.working_vendors.empty()) fmt::print("No GPU was found on this machine.\n");
    std::fflush(stdout);

    // The engine's own message would send the reader back to this command.
    const auto serves = [&](const DeviceInfo& device) {
        return device.missing.empty() && !(device.is_cpu && options.device == "gpu");
    };
    if (std::ranges::none_of(devices, serves)) {
        throw Error(options.device == "gpu"
                        ? "no GPU is usable"
                        : "no device is usable; to draw on the CPU, install Mesa's lavapipe (the package "
                          "mesa-vulkan-drivers on Debian, Ubuntu and Fedora)");
    }
    Engine engine(options);
    draw_test_frame(engine);
    check_validation(engine);
    fmt::print("The test frame on {} is right.\n", engine.device().name);
}

}  // namespace oriel::cli

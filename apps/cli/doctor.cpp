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
        if (!device.hidden_by.empty()) fmt::print("     hidden by {}\n", device.hidden_by);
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

/// What to do when no device is usable, given the CPU devices that are listed.
std::string cure_for_cpu(const std::vector<DeviceInfo>& devices) {
    const auto lacks_only_subgroups = [](const DeviceInfo& device) {
        return device.is_cpu && device.missing.size() == 1 && device.missing.front().starts_with("subgroups");
    };
    // lavapipe's subgroups are as wide as the CPU's vectors, unless this variable says otherwise.
    if (std::ranges::any_of(devices, lacks_only_subgroups)) return "unset LP_NATIVE_VECTOR_WIDTH";
    if (std::ranges::any_of(devices, &DeviceInfo::is_cpu)) return "update the driver of the CPU device listed above";
    return "install Mesa's lavapipe (the package mesa-vulkan-drivers on Debian, Ubuntu and Fedora)";
}

/// Throws if the device that is asked for cannot exist. The engine's own message would send the reader back here.
void check_any_serves(const std::vector<DeviceInfo>& devices, const std::string& asked) {
    const bool heeds_variables = asked == "auto" || asked == "gpu";
    const auto serves = [&](const DeviceInfo& device) {
        return device.missing.empty() && !(device.is_cpu && asked == "gpu") &&
               (device.hidden_by.empty() || !heeds_variables);
    };
    if (std::ranges::any_of(devices, serves)) return;
    if (const std::string variable = variable_that_hides_gpus(devices); !variable.empty()) {
        throw Error(variable + " hides every usable GPU; change it or unset it");
    }
    if (asked == "gpu") throw Error("no GPU is usable");
    throw Error("no device is usable; to draw on the CPU, " + cure_for_cpu(devices));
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
    for (const auto& [problem, cure] : findings) fmt::print("{}.\n  Cure: {}\n", printable(problem), printable(cure));
    if (findings.empty() && machine.working_vendors.empty()) fmt::print("No GPU was found on this machine.\n");
    std::fflush(stdout);

    check_any_serves(devices, options.device);
    Engine engine(options);
    draw_test_frame(engine);
    check_validation(engine);
    fmt::print("The test frame on {} is right.\n", engine.device().name);
}

}  // namespace oriel::cli

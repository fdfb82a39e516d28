#include "cli/driver_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

namespace oriel::cli {
namespace {

namespace fs = std::filesystem;

using Folders = std::vector<fs::path>;

struct Vendor {
    std::uint32_t id;
    std::string_view name;
    std::string_view manifest;  // part of the name of its ICD manifest
    std::string_view library;
};
constexpr Vendor nvidia{0x10de, "NVIDIA", "nvidia", "libGLX_nvidia.so.0"};
constexpr std::array vendors = {nvidia, Vendor{0x1002, "AMD", "radeon", "libvulkan_radeon.so"},
                                Vendor{0x8086, "Intel", "intel", "libvulkan_intel.so"}};

class Inspector {
public:
    explicit Inspector(const Machine& machine) : machine_(machine) {}

    bool has_gpu(const Vendor& vendor) const {
        if (vendor.id == nvidia.id && exists("/dev/nvidiactl")) return true;
        constexpr std::uint32_t display_class = 0x03;
        return std::ranges::any_of(list("/sys/bus/pci/devices"), [&](const fs::path& device) {
            return read_hex(device / "class") >> 16 == display_class && read_hex(device / "vendor") == vendor.id;
        });
    }

    std::vector<Finding> explain(const Vendor& vendor) const {
        std::vector<Finding> findings = vendor.id == nvidia.id ? explain_nvidia() : explain_mesa(vendor);
        if (findings.empty()) {
            findings.push_back({"its driver's files are in place, but the driver does not start",
                                "run `VK_LOADER_DEBUG=error,warn oriel doctor` for the loader's reason; after a driver "
                                "update, restart the machine"});
        }
        for (Finding& finding : findings) {
            finding.problem = fmt::format("An {} GPU is present, but {}", vendor.name, finding.problem);
        }
        return findings;
    }

private:
    std::vector<Finding> explain_nvidia() const {
        if (!exists("/dev/nvidiactl")) {
            return {{"/dev/nvidiactl is missing",
                     in_container() ? "give the container the GPU, for example with `docker run --gpus all`"
                                    : "install NVIDIA's kernel driver and load it; `nvidia-smi` should then work"}};
        }
        if (!has_library(nvidia.library) && !has_library("libEGL_nvidia.so.0")) return {missing_nvidia_library()};

        std::vector<Finding> findings;
        check_manifest(nvidia,
                       R"(write {"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0", )"
                       R"("api_version": "1.3.0"}} to /etc/vulkan/icd.d/nvidia_icd.json)",
                       findings);
        if (!has_library("libEGL.so.1") || !has_library("libGLdispatch.so.0")) {
            findings.push_back({"libglvnd (libEGL.so.1, libGLdispatch.so.0) is missing, and the driver loads it",
                                "install libegl1 and libglvnd0 (Debian, Ubuntu) or libglvnd-egl (Fedora)"});
        }
        check_egl_vendor_file(findings);
        return findings;
    }

    Finding missing_nvidia_library() const {
        if (!find_file({"/usr/local/nvidia/lib64"}, nvidia.library).empty()) {
            return {"its driver library is in /usr/local/nvidia/lib64, where programs do not look",
                    "export LD_LIBRARY_PATH=/usr/local/nvidia/lib64"};
        }
        const std::string capabilities = variable("NVIDIA_DRIVER_CAPABILITIES");
        const bool has_graphics = capabilities == "all" || capabilities.find("graphics") != std::string::npos;
        if (in_container() && !has_graphics) {
            return {"this container was started without the driver's graphics capability",
                    "start it with `-e NVIDIA_DRIVER_CAPABILITIES=compute,utility,graphics`"};
        }
        return {fmt::format("its driver library, {}, is missing", nvidia.library),
                fmt::format("{}install the graphics part of the driver, in the version that `nvidia-smi` shows "
                            "(Ubuntu: libnvidia-gl-VERSION)",
                            in_container() ? "on the container's host, " : "")};
    }

    void check_egl_vendor_file(std::vector<Finding>& findings) const {
        const Folders searched = {"/etc/glvnd/egl_vendor.d", "/usr/share/glvnd/egl_vendor.d"};
        if (!variable("__EGL_VENDOR_LIBRARY_FILENAMES").empty() || !find_file(searched, "nvidia").empty()) return;
        const fs::path stray = find_file({"/usr/local/nvidia/share/glvnd/egl_vendor.d"}, "nvidia");
        findings.push_back({"libglvnd has no vendor file for it",
                            stray.empty() ? R"(write {"file_format_version": "1.0.0", "ICD": {"library_path": )"
                                            R"("libEGL_nvidia.so.0"}} to /usr/share/glvnd/egl_vendor.d/10_nvidia.json)"
                                          : "export __EGL_VENDOR_LIBRARY_FILENAMES=" + stray.string()});
    }

    std::vector<Finding> explain_mesa(const Vendor& vendor) const {
        const std::string install = "install Mesa's Vulkan drivers (Debian, Ubuntu, Fedora: mesa-vulkan-drivers)";
        if (find_file({"/dev/dri"}, "renderD").empty()) {
            return {{"/dev/dri has no render node",
                     in_container() ? "start the container with `--device /dev/dri`" : "load its kernel driver"}};
        }
        if (!has_library(vendor.library)) {
            return {{fmt::format("its driver library, {}, is missing", vendor.library), install}};
        }
        std::vector<Finding> findings;
        check_manifest(vendor, install, findings);
        if (findings.empty() && !std::ifstream(on_disk(find_file({"/dev/dri"}, "renderD")))) {
            findings.push_back({"its render node in /dev/dri cannot be opened", "add this user to the group `render`"});
        }
        return findings;
    }

    void check_manifest(const Vendor& vendor, const std::string& cure, std::vector<Finding>& findings) const {
        for (const std::string name : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
            if (variable(name).empty()) continue;
            if (!names_manifest(name, vendor))
                findings.push_back({name + " names no manifest of its driver", "unset " + name});
            return;
        }
        const Folders searched = {"/etc/vulkan/icd.d", "/etc/xdg/vulkan/icd.d", "/usr/share/vulkan/icd.d",
                                  "/usr/local/share/vulkan/icd.d"};
        if (!find_file(searched, vendor.manifest).empty() || names_manifest("VK_ADD_DRIVER_FILES", vendor)) return;
        const fs::path stray = find_file({"/usr/local/nvidia/share/vulkan/icd.d", "/usr/local/nvidia/vulkan/icd.d",
                                          "/run/opengl-driver/share/vulkan/icd.d"},
                                         vendor.manifest);
        if (stray.empty()) {
            findings.push_back({"its ICD manifest, which leads Vulkan to the driver, is missing", cure});
        } else {
            findings.push_back(
                {"its ICD manifest is where Vulkan does not look", "export VK_ADD_DRIVER_FILES=" + stray.string()});
        }
    }

    bool names_manifest(const std::string& name, const Vendor& vendor) const {
        return std::ranges::any_of(paths_in(name), [&](const fs::path& path) {
            const bool is_manifest =
                path.filename().string().find(vendor.manifest) != std::string::npos && exists(path);
            return is_manifest || !find_file({path}, vendor.manifest).empty();
        });
    }

    bool has_library(std::string_view name) const {
        Folders folders = paths_in("LD_LIBRARY_PATH");
        folders.insert(folders.end(), {"/usr/lib", "/usr/lib64", "/usr/lib/x86_64-linux-gnu"});
        for (const fs::path& file : list("/etc/ld.so.conf.d")) {
            std::ifstream stream(on_disk(file));
            for (std::string line; std::getline(stream, line);) {
                if (line.starts_with('/')) folders.emplace_back(line);
            }
        }
        return std::ranges::any_of(folders, [&](const fs::path& folder) { return exists(folder / name); });
    }

    bool in_container() const {
        return exists("/.dockerenv") || exists("/run/.containerenv") || !variable("KUBERNETES_SERVICE_HOST").empty() ||
               !variable("NVIDIA_VISIBLE_DEVICES").empty();
    }

    std::string variable(const std::string& name) const {
        const auto found = machine_.variables.find(name);
        return found == machine_.variables.end() ? "" : found->second;
    }

    Folders paths_in(const std::string& name) const {
        Folders paths;
        std::istringstream stream(variable(name));
        for (std::string path; std::getline(stream, path, ':');) paths.emplace_back(path);
        return paths;
    }

    fs::path on_disk(const fs::path& path) const { return machine_.root / path.relative_path(); }

    bool exists(const fs::path& path) const {
        std::error_code unreadable;
        return fs::exists(on_disk(path), unreadable);
    }

    std::vector<fs::path> list(const fs::path& folder) const {
        std::vector<fs::path> paths;
        std::error_code unreadable;
        for (const fs::directory_entry& entry : fs::directory_iterator(on_disk(folder), unreadable)) {
            paths.push_back(folder / entry.path().filename());
        }
        std::ranges::sort(paths);
        return paths;
    }

    fs::path find_file(const Folders& folders, std::string_view part_of_name) const {
        for (const fs::path& folder : folders) {
            for (const fs::path& path : list(folder)) {
                if (path.filename().string().find(part_of_name) != std::string::npos) return path;
            }
        }
        return {};
    }

    std::uint32_t read_hex(const fs::path& file) const {
        std::uint32_t number = 0;
        std::ifstream(on_disk(file)) >> std::hex >> number;
        return number;
    }

    const Machine& machine_;
};

}  // namespace

std::vector<Finding> check_drivers(const Machine& machine) {
    const Inspector inspector(machine);
    std::vector<Finding> findings;
    for (const Vendor& vendor : vendors) {
        if (machine.working_vendors.contains(vendor.id) || !inspector.has_gpu(vendor)) continue;
        std::ranges::move(inspector.explain(vendor), std::back_inserter(findings));
    }
    return findings;
}

}  // namespace oriel::cli

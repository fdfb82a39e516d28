#include "cli/driver_check.h"

#include <gmock/gmock.h>

#include "support/surroundings.h"

namespace oriel::cli {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A made-up machine with an NVIDIA GPU and all of its driver.
class DriverCheck : public testing::Test {
protected:
    DriverCheck() {
        add_pci_device("0000:01:00.0", "0x10de", "0x030200");
        add_pci_device("0000:00:1f.0", "0x8086", "0x060100");  // a bridge, not a GPU
        for (const char* file :
             {"dev/nvidiactl", "usr/lib64/libGLX_nvidia.so.0", "usr/lib64/libEGL.so.1", "usr/lib64/libGLdispatch.so.0",
              "etc/vulkan/icd.d/nvidia_icd.json", "usr/share/glvnd/egl_vendor.d/10_nvidia.json"}) {
            root.write(file);
        }
    }

    void add_pci_device(const std::string& address, const std::string& vendor, const std::string& kind) const {
        root.write("sys/bus/pci/devices/" + address + "/vendor", vendor + "\n");
        root.write("sys/bus/pci/devices/" + address + "/class", kind + "\n");
    }

    void remove(const char* path) const { std::filesystem::remove_all(root / path); }

    std::vector<std::string> findings() const {
        std::vector<std::string> lines;
        for (const Finding& finding : check_drivers(machine)) lines.push_back(finding.problem + ": " + finding.cure);
        return lines;
    }

    test::ScratchFolder root;
    Machine machine{.root = root.path()};
};

TEST_F(DriverCheck, AWorkingGpuOrNoneNeedsNoAdvice) {
    machine.working_vendors = {0x10de};
    EXPECT_THAT(findings(), IsEmpty());
    machine.working_vendors = {};
    remove("dev");
    remove("sys/bus/pci/devices/0000:01:00.0");
    EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(DriverCheck, ACompleteDriverThatFailsPointsToTheLoadersLog) {
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("VK_LOADER_DEBUG")));
}

TEST_F(DriverCheck, AMissingDeviceNodeIsTheKernelDriverOrTheContainer) {
    remove("dev");
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("kernel driver")));
    root.write(".dockerenv");
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("--gpus all")));
}

TEST_F(DriverCheck, AMissingLibraryIsAPackageOrTheContainersCapability) {
    remove("usr/lib64/libGLX_nvidia.so.0");
    remove("sys");  // sandboxes hide it
    EXPECT_THAT(findings(), ElementsAre(AllOf(HasSubstr("libGLX_nvidia.so.0"), HasSubstr("libnvidia-gl"))));
    root.write(".dockerenv");
    machine.variables["NVIDIA_DRIVER_CAPABILITIES"] = "compute,utility";
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("NVIDIA_DRIVER_CAPABILITIES=compute,utility,graphics")));
    root.write("usr/local/nvidia/lib64/libGLX_nvidia.so.0");
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("export LD_LIBRARY_PATH=/usr/local/nvidia/lib64")));
    root.write("etc/ld.so.conf.d/nvidia.conf", "# driver\n/usr/local/nvidia/lib64\n");
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("files are in place")));
}

TEST_F(DriverCheck, AManifestIsMissingMisplacedOrHidden) {
    machine.variables["VK_ICD_FILENAMES"] = "/usr/share/vulkan/icd.d/lvp_icd.json";
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("unset VK_ICD_FILENAMES")));
    machine.variables = {};
    remove("etc/vulkan");
    EXPECT_THAT(findings(),
                ElementsAre(AllOf(HasSubstr("ICD manifest"), HasSubstr("/etc/vulkan/icd.d/nvidia_icd.json"))));
    const std::string stray = "/usr/local/nvidia/share/vulkan/icd.d/nvidia_icd.json";
    root.write(stray.substr(1));
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("export VK_ADD_DRIVER_FILES=" + stray)));
    machine.variables["VK_ADD_DRIVER_FILES"] = stray;
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("files are in place")));
}

TEST_F(DriverCheck, EachMissingPartOfLibglvndIsNamed) {
    remove("usr/lib64/libEGL.so.1");
    remove("usr/share/glvnd");
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("libegl1"), HasSubstr("10_nvidia.json")));
}

TEST_F(DriverCheck, AnAmdGpuNeedsItsRenderNodeAndMesa) {
    machine.working_vendors = {0x10de};
    add_pci_device("0000:02:00.0", "0x1002", "0x030000");
    EXPECT_THAT(findings(), ElementsAre(AllOf(HasSubstr("AMD"), HasSubstr("no render node"))));
    root.write("dev/dri/renderD128");
    EXPECT_THAT(findings(), ElementsAre(AllOf(HasSubstr("libvulkan_radeon.so"), HasSubstr("mesa-vulkan-drivers"))));
}

}  // namespace
}  // namespace oriel::cli

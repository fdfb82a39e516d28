// What tests find around them. They run in the folder that holds examples/ and docs/, in a checkout or a package.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace oriel::test {

inline std::string variable_or(const char* name, const char* fallback) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != 0 ? value : fallback;
}

/// The device to test, as `--device` names it.
inline std::string test_device() {
    return variable_or("ORIEL_TEST_DEVICE", "auto");
}

/// Models and images from outside the project.
inline std::filesystem::path data_folder() {
    return variable_or("ORIEL_TEST_DATA", "../shared/data");
}

#define SKIP_WITHOUT_DATA()                                         \
    if (!std::filesystem::is_directory(oriel::test::data_folder())) \
    GTEST_SKIP() << "no test data in " << oriel::test::data_folder() << "; set ORIEL_TEST_DATA"

inline std::string read_text(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

/// A new, empty folder that is deleted with this object.
class ScratchFolder {
public:
    ScratchFolder() {
        std::string name = (std::filesystem::temp_directory_path() / "oriel-test-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
        path_ = name;
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    /// Writes a file, and any folders on the way to it, and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes = {}) const {
        std::filesystem::path file = path_ / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << bytes;
        return file;
    }

private:
    std::filesystem::path path_;
};

}  // namespace oriel::test

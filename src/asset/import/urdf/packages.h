// Finding the files that a URDF file names, without ROS.
#pragma once

#include "asset/import/side_files.h"

namespace oriel::robot {

class Packages {
public:
    Packages(const std::filesystem::path& urdf_file, const LoadOptions& options);

    /// Returns the options with the folders that the robot may read: its own, and the nearest above it that holds a
    /// package.xml.
    LoadOptions with_own_folders(LoadOptions options) const;

    /// Resolves a path, a file:// URL or a package:// URL. Whether the file may be read is not checked here.
    FileReference locate(const std::string& place, const std::string& url) const;

private:
    bool may_look_at(const std::filesystem::path& path) const;
    bool is_package(const std::filesystem::path& folder, std::string_view name) const;
    std::vector<std::filesystem::path> candidate_roots(const std::string& package) const;

    std::filesystem::path confine_to_;
    std::vector<std::filesystem::path> allowed_;
    std::vector<std::filesystem::path> above_;  // the URDF file's folder, and then its ancestors
    std::filesystem::path own_package_;         // empty if there is none
};

}  // namespace oriel::robot

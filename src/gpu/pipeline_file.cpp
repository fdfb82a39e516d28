#include "gpu/pipeline_file.h"

#include <fmt/format.h>

#include <exception>
#include <fstream>
#include <sstream>

#include "base/file.h"

namespace oriel::gpu {
namespace {

/// The file's first line: the format's version and a checksum of the rest.
std::string heading(const std::string& data) {
    return fmt::format("oriel pipelines 1 {:x}", std::hash<std::string>{}(data));
}

}  // namespace

std::string read_pipeline_file(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::string first_line;
    std::getline(stream, first_line);
    std::ostringstream rest;
    rest << stream.rdbuf();
    std::string data = std::move(rest).str();
    return first_line == heading(data) ? data : std::string();
}

void write_pipeline_file(const std::filesystem::path& file, const std::string& data) noexcept {
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    try {
        write_file(file, bytes_of(heading(data) + '\n' + data));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): without the file, the next run compiles again
    }
}

}  // namespace oriel::gpu

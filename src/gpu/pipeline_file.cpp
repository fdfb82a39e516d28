#include "gpu/pipeline_file.h"

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>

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
    const std::string draft = fmt::format("{}.{:x}", file.string(), std::random_device()());
    std::ofstream stream(draft, std::ios::binary);
    stream << heading(data) << '\n' << data;
    stream.close();
    if (stream) std::filesystem::rename(draft, file, ignored);
    std::filesystem::remove(draft, ignored);
}

}  // namespace oriel::gpu

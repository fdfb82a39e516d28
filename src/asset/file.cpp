#include "asset/file.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include "asset/file_writing.h"
#include "base/error.h"

namespace oriel {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code write_new_file(const fs::path& path, ByteSpan bytes) {
    File file(std::fopen(path.c_str(), "wbx"));
    if (!file) return last_error();
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1) return last_error();
    return std::fclose(file.release()) == 0 ? std::error_code() : last_error();
}

}  // namespace

std::string lower_case(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return text;
}

std::string lower_extension(const fs::path& path) {
    return lower_case(path.extension().string());
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    if (folder.empty()) return true;
    std::error_code error;
    const fs::path root = fs::canonical(folder, error);
    if (error) fail("{}: cannot confine files to this folder: {}", folder.string(), error.message());
    const fs::path resolved = fs::weakly_canonical(fs::current_path() / path, error);
    return !error && std::ranges::mismatch(root, resolved).in1 == root.end();
}

Bytes read_file(const fs::path& path, const fs::path& confine_to) {
    if (!is_inside(path, confine_to)) {
        fail("{}: lies outside {}, the folder that files are confined to", path.string(), confine_to.string());
    }
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) fail("{}: cannot be read: {}", path.string(), error.message());
    if (!fs::is_regular_file(status)) fail("{}: is a folder or a device, not a file", path.string());
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) fail("{}: cannot be read: {}", path.string(), last_error().message());
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) fail("{}: cannot be read: {}", path.string(), error.message());
    Bytes bytes(size);
    if (size > 0 && std::fread(bytes.data(), size, 1, file.get()) != 1) {
        fail("{}: ended before its {} bytes were read", path.string(), size);
    }
    return bytes;
}

bool is_partial_file(const fs::path& path) {
    return path.filename().string().starts_with(".oriel-") && path.extension() == ".partial";
}

void write_file(const fs::path& path, ByteSpan bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    const bool exists = fs::exists(status);
    if (exists && !fs::is_regular_file(status)) fail("{}: is a folder or a device, not a file", path.string());
    // A file that is replaced keeps its permissions, and the links that lead to it.
    const fs::path target = exists ? fs::weakly_canonical(path) : path;
    const fs::path temporary = target.parent_path() / fmt::format(".oriel-{:08x}.partial", std::random_device()());
    const std::shared_lock writing(file_writing);
    error = write_new_file(temporary, bytes);
    std::error_code ignored;
    if (exists) fs::permissions(temporary, status.permissions(), ignored);  // not every file system has them
    if (!error) fs::rename(temporary, target, error);
    if (!error) return;
    fs::remove(temporary, ignored);
    fail("{}: cannot be written: {}", path.string(), error.message());
}

}  // namespace oriel

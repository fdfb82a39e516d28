#include "base/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <mutex>
#include <random>

#include "base/error.h"
#include "base/file_writing.h"
#include "base/spelling.h"

namespace oriel {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File open_file(const fs::path& path, const char* mode) {
    return {std::fopen(path.c_str(), mode), [](std::FILE* file) { return std::fclose(file); }};
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code write_new_file(const fs::path& path, ByteSpan bytes) {
    File file = open_file(path, "wbxe");
    if (!file) return last_error();
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1) return last_error();
    if (std::fflush(file.get()) != 0) return last_error();
    if (fsync(fileno(file.get())) != 0 && errno != EINVAL) return last_error();
    return std::fclose(file.release()) == 0 ? std::error_code() : last_error();
}

/// Makes a rename last, where the file system can.
void sync_folder(const fs::path& folder) {
    const int descriptor = open((folder / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

/// The files that this process has read. Each is known by its place, which outlasts an edit, and by its inode, which
/// hard links share. The time tells it from a later file in that inode.
class ReadFiles {
public:
    void add(const fs::path& path, const struct stat& file, FileRole role) {
        const fs::path place = canonical_form(path);
        const std::scoped_lock lock(mutex_);
        by_place_[place] = by_inode_[inode_of(file)] = role;
    }

    bool protects(const fs::path& path, FileRole writer) {
        const fs::path place = canonical_form(path);
        struct stat file{};
        const bool exists = stat(path.c_str(), &file) == 0;
        const std::scoped_lock lock(mutex_);
        if (!exists) by_place_.erase(place);
        const auto holds = [&](const auto& roles, const auto& key) {
            const auto found = roles.find(key);
            return found != roles.end() && (found->second == FileRole::other || found->second != writer);
        };
        return exists && (holds(by_place_, place) || holds(by_inode_, inode_of(file)));
    }

private:
    using Inode = std::tuple<dev_t, ino_t, time_t, long>;

    static Inode inode_of(const struct stat& file) {
        return {file.st_dev, file.st_ino, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
    }

    std::mutex mutex_;
    std::map<fs::path, FileRole> by_place_;
    std::map<Inode, FileRole> by_inode_;
};

ReadFiles& read_files() {
    static ReadFiles all;
    return all;
}

/// The entry of `folder` that has this name in any letter case; the name as it is if there is none.
fs::path match_letter_case(const fs::path& folder, const fs::path& name, const fs::path& confine_to) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    std::vector<fs::path> matches;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".", error)) {
        fs::path match = folder / entry.path().filename();
        const bool fits = lower_case(match.filename().string()) == lower_case(name.string());
        if (fits && is_inside(match, confine_to)) matches.push_back(std::move(match));
    }
    std::ranges::sort(matches);
    if (matches.size() > 1) {
        fail("{}: does not exist, and both {} and {} differ from it only in letter case; name one exactly",
             (folder / name).string(), matches[0].filename().string(), matches[1].filename().string());
    }
    return matches.empty() ? folder / name : matches.front();
}

}  // namespace

std::string lower_extension(const fs::path& path) {
    return lower_case(path.extension().string());
}

fs::path canonical_form(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    if (folder.empty()) return true;
    std::error_code error;
    const fs::path root = fs::canonical(folder, error);
    if (error) fail("{}: cannot confine files to this folder: {}", folder.string(), error.message());
    const fs::path resolved = fs::weakly_canonical(fs::current_path() / path, error);
    return !error && std::ranges::mismatch(root, resolved).in1 == root.end();
}

fs::path resolve(const fs::path& folder, std::string reference, const fs::path& confine_to) {
    constexpr std::size_t longest_path = 4096;
    if (reference.size() > longest_path || reference.find('\0') != std::string::npos) {
        fail("{:.40}: is not a file name", reference);
    }
    std::ranges::replace(reference, '\\', '/');
    if (std::error_code error; fs::exists(folder / reference, error)) return folder / reference;
    fs::path found = folder;
    for (const fs::path& name : fs::path(reference)) found = match_letter_case(found, name, confine_to);
    return found;
}

InputFile::InputFile(fs::path path, const fs::path& confine_to, FileRole role)
    : path_(std::move(path)), file_(nullptr, nullptr) {
    if (!is_inside(path_, confine_to)) {
        fail("{}: lies outside {}, the folder that files are confined to", path_.string(), confine_to.string());
    }
    struct stat status{};
    if (stat(path_.c_str(), &status) != 0) fail("{}: cannot be read: {}", path_.string(), last_error().message());
    if (!S_ISREG(status.st_mode)) fail("{}: is a folder or a device, not a file", path_.string());
    file_ = open_file(path_, "rbe");
    if (!file_ || fstat(descriptor(), &status) != 0) {
        fail("{}: cannot be read: {}", path_.string(), last_error().message());
    }
    size_ = std::uint64_t(status.st_size);
    read_files().add(path_, status, role);
}

Bytes InputFile::head(std::uint64_t count) const {
    Bytes bytes(std::min(count, size_));
    const bool is_rewound = std::fseek(file_.get(), 0, SEEK_SET) == 0;
    if (!is_rewound || (!bytes.empty() && std::fread(bytes.data(), bytes.size(), 1, file_.get()) != 1)) {
        fail("{}: ended before its {} bytes were read", path_.string(), bytes.size());
    }
    return bytes;
}

Bytes InputFile::read(std::uint64_t max_bytes, std::string_view kind) const {
    if (size_ > max_bytes) fail("{}: has {} bytes, but {} has up to {}", path_.string(), size_, kind, max_bytes);
    return read();
}

void check_replaceable(const fs::path& path, FileRole role) {
    if (read_files().protects(path, role)) {
        fail("{}: was read as an input, and is not replaced; give the output another name", path.string());
    }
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
    if (!error) return sync_folder(target.parent_path());
    fs::remove(temporary, ignored);
    fail("{}: cannot be written: {}", path.string(), error.message());
}

}  // namespace oriel

#include "editor/recovery.h"

#include <fmt/format.h>
#include <sys/file.h>

#include <fstream>
#include <random>

#include "editor/json.h"

namespace oriel::editor {
namespace {

using namespace std::chrono_literals;

constexpr int recovery_format = 1;
constexpr const char* note_name = "recovery.json";

void write_note(const fs::path& folder, const std::string& copy, const fs::path& original) {
    const Json note = {{"format", recovery_format}, {"copy", copy}, {"original", original.string()}};
    write_whole_file(folder / note_name, note.dump(2, ' ', false, Json::error_handler_t::replace));
}

std::optional<LeftWork> read_note(const LockedFolder& folder) {
    try {
        const fs::path file = folder.path() / note_name;
        const Json note = Json::parse(std::ifstream(file));
        if (note.at("format") != recovery_format) return {};
        return LeftWork{folder, folder.path() / note.at("copy").get<std::string>() / "scene.json",
                        note.at("original").get<std::string>(), fs::last_write_time(file)};
    } catch (const Json::exception&) {
        return {};
    }
}

void remove_quietly(const fs::path& path) {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

}  // namespace

std::optional<LockedFolder> LockedFolder::claim(const fs::path& path) {
    std::FILE* file = std::fopen((path / "lock").c_str(), "ae");
    if (!file) return {};
    LockedFolder folder;
    folder.path_ = path;
    folder.lock_.reset(file, [](std::FILE* open) { std::fclose(open); });
    if (flock(fileno(file), LOCK_EX | LOCK_NB) != 0) return {};
    return folder;
}

void LeftWork::discard() const {
    remove_quietly(folder.path());
}

fs::path state_folder(const char* name) {
    const auto folder_in = [](const char* variable) {
        const char* value = std::getenv(variable);
        return fs::path(value == nullptr ? "" : value);
    };
    if (const fs::path state = folder_in("XDG_STATE_HOME"); state.is_absolute()) return state / "oriel" / name;
    if (const fs::path home = folder_in("HOME"); home.is_absolute()) return home / ".local/state/oriel" / name;
    return {};
}

std::optional<LeftWork> find_left_work(const fs::path& root, const fs::path& original) {
    std::optional<LeftWork> newest;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(root, missing)) {
        const std::optional<LockedFolder> folder = LockedFolder::claim(entry.path());
        if (!folder) continue;
        if (!fs::exists(entry.path() / note_name, missing)) remove_quietly(entry.path());
        const std::optional<LeftWork> work = read_note(*folder);
        const bool fits = work && (original.empty() || fs::equivalent(work->original, original, missing));
        if (fits && (!newest || work->time > newest->time)) newest = work;
    }
    return newest;
}

void Recovery::follow(const Document& document) {
    if (writing_.valid() && writing_.wait_for(0s) != std::future_status::ready) return;
    finish();
    if (!document.is_modified()) return drop_copies();
    // A large scene is copied less often, so that this takes no more than a fifth of the time.
    if (std::exchange(seen_revision_, document.revision()) != document.revision()) {
        due_ = Clock::now() + std::max<Clock::duration>(500ms, 4 * last_cost_);
    }
    if (Clock::now() >= due_ && !document.history().is_open()) start(document);
}

void Recovery::flush(const Document& document) {
    finish();
    document.is_modified() ? start(document) : drop_copies();
    finish();
}

void Recovery::start(const Document& document) {
    if (root_.empty() || std::exchange(kept_state_, document.history().state()) == document.history().state()) return;
    if (!folder_) {
        const fs::path path = root_ / fmt::format("{:08x}", std::random_device()());
        fs::create_directories(path);
        folder_ = LockedFolder::claim(path);
        if (!folder_) throw Error(fmt::format("{}: cannot be locked", path.string()));
    }
    const auto write = [scene = document.scene().copy(), original = document.file(), folder = folder_->path(),
                        number = ++copy_count_, replaced = adopted_ ? adopted_->folder.path() : fs::path()] {
        const Clock::time_point begun = Clock::now();
        const std::string name = std::to_string(number);
        fs::create_directories(folder / name);
        scene.save(folder / name / "scene.json");
        write_note(folder, name, original);
        remove_quietly(folder / std::to_string(number - 1));
        if (!replaced.empty()) remove_quietly(replaced / note_name);
        return Clock::now() - begun;
    };
    writing_ = std::async(std::launch::async, write);
}

void Recovery::finish() {
    if (writing_.valid()) last_cost_ = writing_.get();
}

void Recovery::adopt(LeftWork work) {
    discard();
    adopted_ = std::move(work);
}

void Recovery::drop_copies() {
    writing_ = {};
    if (folder_) remove_quietly(folder_->path());
    if (adopted_) remove_quietly(adopted_->folder.path() / note_name);
    folder_.reset();
    kept_state_.reset();
}

void Recovery::discard() {
    drop_copies();
    if (adopted_) adopted_->discard();
    adopted_.reset();
}

}  // namespace oriel::editor

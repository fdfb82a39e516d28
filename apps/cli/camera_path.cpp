#include "cli/camera_path.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

namespace oriel::cli {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr int path_format = 1;
constexpr std::uintmax_t largest_file_bytes = 16 << 20;
constexpr int deepest_nesting = 8;
constexpr double largest_number = 1e15;

/// The parser's own message quotes the file, which may be any file of the machine.
std::string describe_syntax_error(std::string_view text, const json::parse_error& error) {
    const std::size_t offset = std::min(error.byte - 1, text.size());
    if (offset == text.size()) return "it ends too soon";
    const std::string_view before = text.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;
    const std::size_t last = before.find_last_not_of(" \t\r\n");
    const bool follows_comma = last != std::string_view::npos && before[last] == ',';
    const bool closes = text[offset] == ']' || text[offset] == '}';
    return fmt::format("{} line {}, column {}", follows_comma && closes ? "remove the trailing comma before" : "see",
                       std::ranges::count(before, '\n') + 1, offset - line_start + 1);
}

json parse(const fs::path& file) {
    std::ifstream stream;
    if (fs::is_regular_file(file)) stream.open(file);
    if (!stream.is_open()) throw Error("does not exist, or cannot be read");
    if (fs::file_size(file) > largest_file_bytes) {
        throw Error(fmt::format("is past the limit of {} MiB", largest_file_bytes >> 20));
    }
    if (stream.peek() >= 0xfe) throw Error("the file is in UTF-16; save it as UTF-8");
    const std::string text(std::istreambuf_iterator<char>(stream), {});
    const auto check_depth = [](int depth, json::parse_event_t, const json&) {
        if (depth > deepest_nesting) throw Error("nests deeper than a camera path does");
        return true;
    };
    try {
        return json::parse(text, check_depth, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const json::parse_error& error) {
        throw Error("is not JSON: " + describe_syntax_error(text, error));
    } catch (const json::out_of_range&) {
        throw Error("holds a number that is too large");
    }
}

void check_object(const json& object, const std::string& place, const std::vector<std::string_view>& names) {
    if (!object.is_object()) throw Error(fmt::format("{} must be an object with {}", place, fmt::join(names, ", ")));
    for (const auto& [name, value] : object.items()) {
        if (std::ranges::find(names, name) != names.end()) continue;
        throw Error(fmt::format("{} has \"{:.40}\", which is none of {}", place, name, fmt::join(names, ", ")));
    }
}

double read_number(const json& value, const std::string& place) {
    if (value.is_number() && std::abs(value.get<double>()) < largest_number) return value;
    throw Error(fmt::format("{} must be a number within {:g} of 0", place, largest_number));
}

std::array<double, 3> read_point(const json& value, const std::string& place) {
    if (!value.is_array() || value.size() != 3) throw Error(place + " must be three numbers, such as [0, 1.5, -2]");
    return {read_number(value[0], place + "/0"), read_number(value[1], place + "/1"),
            read_number(value[2], place + "/2")};
}

}  // namespace

CameraPath::CameraPath(const fs::path& file, double fov_degrees) : file_(file) {
    try {
        read(fov_degrees);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", file.string(), error.what()));
    }
}

void CameraPath::read(double fov_degrees) {
    json root = parse(file_);
    if (root.contains("format") && root["format"] != path_format) {
        const std::string given = root["format"].is_number_integer() ? root["format"].dump() : "not a whole number";
        throw Error(fmt::format("/format is {}, but this version reads {}", given, path_format));
    }
    // The names in a file are quoted only once it is known to be a camera path.
    if (!root.contains("keys")) throw Error("is not a camera path, which is an object with \"keys\"");
    check_object(root, "the top level", {"format", "keys"});
    if (!root["keys"].is_array() || root["keys"].empty()) throw Error("/keys must be a list of at least one key");
    for (json& field : root["keys"]) {
        const std::string place = fmt::format("/keys/{}", keys_.size());
        check_object(field, place, {"time", "eye", "target", "fov"});
        if (field.contains("fov")) fov_degrees = read_number(field["fov"], place + "/fov");
        const Key key{read_number(field["time"], place + "/time"),
                      read_point(field["eye"], place + "/eye"),
                      read_point(field["target"], place + "/target"),
                      {fov_degrees}};
        if (fov_degrees <= 0 || fov_degrees >= 180) throw Error(place + "/fov must be above 0 and below 180 degrees");
        if (key.eye == key.target) throw Error(place + " has its eye on its target; move one of them");
        if (!keys_.empty() && key.seconds <= end()) {
            throw Error(fmt::format("{}/time is {}, but must be later than {}", place, key.seconds, end()));
        }
        keys_.push_back(key);
    }
}

// A key that repeats a neighbour is a stop, which must not drift.
CameraPath::Numbers CameraPath::slope(Numbers Key::* part, std::size_t key) const {
    const Key &own = keys_[key], &before = keys_[key - (key > 0)], &after = keys_[key + (key + 1 < keys_.size())];
    Numbers result{};
    if ((&before != &own && before.*part == own.*part) || (&after != &own && after.*part == own.*part)) return result;
    for (std::size_t i = 0; i < 3; ++i) {
        result[i] = ((after.*part)[i] - (before.*part)[i]) / (after.seconds - before.seconds);
    }
    return result;
}

CameraPath::Numbers CameraPath::interpolate(Numbers Key::* part, double seconds) const {
    const auto next = std::size_t(std::ranges::upper_bound(keys_, seconds, {}, &Key::seconds) - keys_.begin());
    if (next == 0) return keys_.front().*part;
    if (next == keys_.size()) return keys_.back().*part;
    const Key &from = keys_[next - 1], &to = keys_[next];
    const double length = to.seconds - from.seconds, t = (seconds - from.seconds) / length;
    const Numbers leaving = slope(part, next - 1), arriving = slope(part, next);
    Numbers result = from.*part;
    for (std::size_t i = 0; i < 3; ++i) {
        result[i] += ((to.*part)[i] - result[i]) * t * t * (3 - 2 * t) +
                     (leaving[i] * (1 - t) - arriving[i] * t) * t * (1 - t) * length;
    }
    return result;
}

Camera CameraPath::at(double seconds, const Vec3& up) const {
    const Numbers eye = interpolate(&Key::eye, seconds), target = interpolate(&Key::target, seconds);
    if (eye == target) throw Error(fmt::format("{}: the eye meets its target at {} s", file_.string(), seconds));
    // A spline overshoots, and a field of view must not leave its range.
    const auto [narrowest, widest] = std::ranges::minmax(keys_, {}, &Key::fov_degrees);
    const double degrees =
        std::clamp(interpolate(&Key::fov_degrees, seconds)[0], narrowest.fov_degrees[0], widest.fov_degrees[0]);
    Camera camera{.vertical_fov_radians = degrees * std::numbers::pi / 180};
    return camera.look_at({eye[0], eye[1], eye[2]}, {target[0], target[1], target[2]}, up);
}

}  // namespace oriel::cli

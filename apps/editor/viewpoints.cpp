#include "editor/viewpoints.h"

#include <fmt/format.h>
#include <oriel/files.h>

#include <fstream>
#include <utility>

#include "editor/json.h"

namespace oriel::editor {
namespace {

namespace fs = std::filesystem;

constexpr int viewpoint_format = 1;

/// An empty object unless the file holds an object.
Json read_stored(const fs::path& file) {
    if (std::error_code missing; !fs::is_regular_file(file, missing)) return Json::object();
    Json json = Json::parse(std::ifstream(file), nullptr, /*allow_exceptions=*/false);
    return json.is_object() ? json : Json::object();
}

bool is_usable(const Viewpoint& view) {
    constexpr double farthest_eye = 1e15;
    return glm::length(view.eye) < farthest_eye && std::abs(view.pitch_radians) <= pi / 2 &&
           view.distance >= Viewpoint::min_distance && view.distance <= Viewpoint::max_distance &&
           view.fov_radians > 1e-6 && view.fov_radians < pi;
}

}  // namespace

fs::path viewpoint_file(const fs::path& folder, const fs::path& scene) {
    std::uint64_t hash = 0xcbf29ce484222325;
    std::error_code unreadable;
    for (const char byte : fs::weakly_canonical(scene, unreadable).string()) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return folder / fmt::format("{:016x}.json", hash);
}

std::optional<Viewpoint> load_viewpoint(const fs::path& folder, const fs::path& scene) {
    try {
        const Json json = read_stored(viewpoint_file(folder, scene));
        if (json.value("format", 0) != viewpoint_format) return {};
        const Viewpoint view{.eye = vector_of(json.at("eye")),
                             .yaw_radians = json.at("yaw_radians"),
                             .pitch_radians = json.at("pitch_radians"),
                             .distance = json.at("distance"),
                             .fov_radians = json.at("fov_radians"),
                             .is_orthographic = json.at("orthographic")};
        return is_usable(view) ? std::optional(view) : std::nullopt;
    } catch (const Json::exception&) {
        return {};
    }
}

void store_viewpoint(const fs::path& folder, const fs::path& scene, const Viewpoint& viewpoint) {
    const fs::path file = viewpoint_file(folder, scene);
    if (const Json format = read_stored(file)["format"]; format.is_number() && format > viewpoint_format) return;
    const Json json = {{"format", viewpoint_format},
                       {"scene", scene.string()},
                       {"eye", json_of(viewpoint.eye)},
                       {"yaw_radians", viewpoint.yaw_radians},
                       {"pitch_radians", viewpoint.pitch_radians},
                       {"distance", viewpoint.distance},
                       {"fov_radians", viewpoint.fov_radians},
                       {"orthographic", viewpoint.is_orthographic}};
    fs::create_directories(folder);
    write_whole_file(file, json.dump(2, ' ', false, Json::error_handler_t::replace));
}

Viewpoint ViewpointMemory::open(const fs::path& scene, const Viewpoint& otherwise) {
    scene_ = scene;
    is_stored_ = true;
    viewpoint_ = folder_.empty() || scene.empty() ? otherwise : load_viewpoint(folder_, scene).value_or(otherwise);
    return viewpoint_;
}

void ViewpointMemory::follow(const fs::path& scene, const Viewpoint& viewpoint) {
    if (viewpoint == viewpoint_ && (scene.empty() || scene == scene_)) return;
    if (!scene.empty()) scene_ = scene;
    viewpoint_ = viewpoint;
    is_stored_ = false;
    moved_at_ = std::chrono::steady_clock::now();
}

bool ViewpointMemory::is_due() const {
    return !is_stored_ && std::chrono::steady_clock::now() - moved_at_ > std::chrono::seconds(1);
}

void ViewpointMemory::store() {
    if (!std::exchange(is_stored_, true) && !folder_.empty() && !scene_.empty())
        store_viewpoint(folder_, scene_, viewpoint_);
}

}  // namespace oriel::editor

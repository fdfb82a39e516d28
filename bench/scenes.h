// The benchmark scenes and the paths of their cameras.
#pragma once

#include <oriel/oriel.h>

#include <map>

namespace oriel::bench {

/// A scene, with its settings, and a camera that keeps moving through it.
struct Flight {
    Scene scene;
    Size size;
    std::function<Camera(double progress)> camera;                     // from 0 to 1, whatever the number of frames
    std::function<void(Engine& engine, std::uint32_t frame)> advance;  // the game's work, if the scene changes
    std::map<std::string, double> figures;                             // measured while loading
    DebugDraw debug;
    std::vector<Entity> selection;
    std::function<std::vector<View>(double progress)> batch;  // if it has one, that is drawn and timed
    std::function<std::vector<Ray>(Engine& engine)> rays;     // likewise
    bool is_still = false;                                    // true if stills are timed, in place of frames

    View view_at(double progress) const {
        return {.scene = scene, .camera = camera(progress), .size = size, .debug = debug, .selection = selection};
    }
};

struct Case {
    std::string name;
    std::string benchmark;  // the name of all its sizes together
    bool needs_data = false;
    std::function<Flight(const std::filesystem::path& data, Size size)> load;
    bool threads = true;
    bool only_by_name = false;  // it takes minutes or gigabytes to load
};

/// The names of all benchmarks and cases.
std::vector<std::string> names();

/// The cases that these name, or all of them if there are no names.
std::vector<Case> cases(const std::vector<std::string>& names);

}  // namespace oriel::bench

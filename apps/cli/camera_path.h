#pragma once

#include <oriel/oriel.h>

namespace oriel::cli {

/// Timed keys of a camera, joined by Catmull-Rom splines. docs/reference/animation.md gives the file's form.
class CameraPath {
public:
    /// Throws, naming the file and the field. `fov_degrees` holds until a key gives one.
    CameraPath(const std::filesystem::path& file, double fov_degrees);

    /// The time of the last key.
    double end() const { return keys_.back().seconds; }

    /// The first and last keys hold beyond the ends.
    Camera at(double seconds, const Vec3& up) const;

private:
    using Numbers = std::array<double, 3>;
    struct Key {
        double seconds = 0;
        Numbers eye{};
        Numbers target{};
        Numbers fov_degrees{};  // the first alone
    };

    void read(double fov_degrees);
    Numbers slope(Numbers Key::* part, std::size_t key) const;
    Numbers interpolate(Numbers Key::* part, double seconds) const;

    std::filesystem::path file_;
    std::vector<Key> keys_;
};

}  // namespace oriel::cli

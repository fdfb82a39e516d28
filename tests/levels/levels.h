// Files and comparisons for the tests of levels.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>

#include "support/engine.h"
#include "support/gltf/builder.h"
#include "support/refusal.h"

namespace oriel::test {

using testing::AllOf;
using testing::HasSubstr;

/// A test with a folder to write scene files into.
class Level : public testing::Test {
protected:
    std::filesystem::path write(const std::string& name, const std::string& entities,
                                const std::string& keys = "") const {
        const std::filesystem::path file = folder / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file) << R"({"format": 2, )" << keys << R"("entities": [)" << entities << "]}";
        return file;
    }

    Scene parse(const std::string& entities) const {
        return Scene::parse(R"({"entities": [)" + entities + "]}", folder.path(), {.cache_folder = {}});
    }

    std::string refusal(const std::string& entities) const {
        return refusal_of([&] { parse(entities); });
    }

    /// Saves a scene into another folder, and loads it from there.
    Scene reloaded(const Scene& scene) const {
        std::filesystem::create_directory(folder / "saved");
        scene.save(folder / "saved/scene.json");
        return load(folder / "saved/scene.json");
    }

    ScratchFolder folder;
};

inline Json keys_of(const Entity& entity) {
    return Json::parse(entity.to_json());
}

inline dmat4 matrix_of(const Matrix& matrix) {
    dmat4 result;
    for (int index = 0; index < 16; ++index) result[index / 4][index % 4] = matrix[index];
    return result;
}

inline double largest_gap(const dmat4& one, const dmat4& other) {
    double gap = 0;
    for (int index = 0; index < 16; ++index)
        gap = std::max(gap, std::abs(one[index / 4][index % 4] - other[index / 4][index % 4]));
    return gap;
}

/// The index of the pixel in the middle of a picture.
inline std::size_t middle_of(const Pictures& pictures) {
    return std::size_t{pictures.size.height / 2} * pictures.size.width + pictures.size.width / 2;
}

}  // namespace oriel::test

// Prints the build figures of docs/internals/lod.md: `time_clusters MODEL` or `time_clusters MILLIONS_OF_TRIANGLES`.
#include <meshoptimizer.h>
#include <sys/resource.h>
#include <tbb/task_arena.h>

#include <chrono>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "asset/cook/baked/baked.h"
#include "asset/cook/cluster/build.h"
#include "asset/cook/geometry.h"
#include "asset/generate/shapes.h"
#include "asset/import/gltf/primitive.h"
#include "asset/import/model_file.h"

namespace oriel {
namespace {

double seconds_of(const std::function<void()>& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Smooth and welded, with normals, as a scan is.
MeshData lumpy_ball(double triangles) {
    MeshData mesh = make_sphere(1.0f, uint(std::ceil(std::sqrt(triangles / 2))));
    mesh.uv0 = {};
    for (vec3& position : mesh.positions) {
        const vec3 bumps = glm::sin(position * vec3(40, 33, 47));
        position *= 1 + 0.02f * bumps.x * bumps.y * bumps.z;
    }
    return mesh;
}

void time_building(const MeshData& mesh) {
    ClusterMesh clusters;
    const double parallel = seconds_of([&] { clusters = build_clusters(mesh); });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const double serial = seconds_of([&] { tbb::task_arena(1).execute([&] { build_clusters(mesh); }); });
    std::vector<uint> indices(mesh.indices.size());
    const double baseline = seconds_of([&] {
        indices.resize(meshopt_simplify(indices.data(), mesh.indices.data(), indices.size(), &mesh.positions[0].x,
                                        mesh.positions.size(), sizeof(vec3), indices.size() / 100, 1));
    });
    fmt::print("{} triangles, {:.1f} bytes each; the process peaked at {} MiB\n", clusters.triangle_count,
               double(clusters.words.size() * sizeof(uint)) / double(clusters.triangle_count), usage.ru_maxrss / 1024);
    fmt::print("meshopt_simplify toward 1%: {:.2f} s, to {} triangles\n", baseline, indices.size() / 3);
    fmt::print("one thread: {:.2f} s, {:.1f} times that\n", serial, serial / baseline);
    fmt::print("{} threads: {:.2f} s, {:.1f} times as fast\n", tbb::this_task_arena::max_concurrency(), parallel,
               serial / parallel);
}

void time_model(const std::filesystem::path& path) {
    const LoadOptions options;
    const InputFile file(path);
    Diagnostics diagnostics;
    gltf::Document document(file, options, diagnostics);
    const JsonCursor primitive = document.root()["meshes"].at(0)["primitives"].at(0);
    time_building(prepare_geometry(gltf::read_primitive(document, primitive, {}, {}), "", diagnostics));

    ModelData model;
    const double building = seconds_of([&] { model = load_model(path); });
    const auto baked = std::filesystem::temp_directory_path() / path.filename().replace_extension(".timed.oriel");
    save_baked(baked, model);
    const double loading = seconds_of([&] { load_baked(baked); });
    std::filesystem::remove(baked);
    fmt::print("the whole model: {:.3f} s as glTF, {:.4f} s baked, {:.0f} times as fast\n", building, loading,
               building / loading);
}

}  // namespace
}  // namespace oriel

int main(int count, char** words) try {
    if (count != 2) oriel::fail("usage: time_clusters MODEL | MILLIONS_OF_TRIANGLES");
    if (std::filesystem::exists(words[1])) {
        oriel::time_model(words[1]);
    } else {
        oriel::time_building(oriel::lumpy_ball(std::stod(words[1]) * 1e6));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "time_clusters: %s\n", error.what());
    return 1;
}

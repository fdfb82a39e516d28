// Hits against those of Embree, which is given every triangle in world space.
#include <embree4/rtcore.h>

#include <glm/gtc/quaternion.hpp>

#include "asset/cook/bvh/mesh_bvh.h"
#include "asset/import/model_file.h"
#include "rays/casting.h"

namespace oriel::test {
namespace {

/// The same triangles in a scene of each library.
class Twins {
public:
    Twins() { rtcSetSceneFlags(embree_, RTC_SCENE_FLAG_ROBUST); }
    ~Twins() {
        rtcReleaseScene(embree_);
        rtcReleaseDevice(device_);
    }
    Twins(const Twins&) = delete;
    Twins& operator=(const Twins&) = delete;

    /// Adds copies of a list of triangles.
    void add(const std::vector<vec3>& corners, const std::vector<Transform>& transforms) {
        MeshArrays arrays{.levels_of_detail = false};
        for (const vec3& corner : corners)
            arrays.positions.insert(arrays.positions.end(), {corner.x, corner.y, corner.z});
        const Mesh mesh = Mesh::create(arrays);
        for (const Transform& transform : transforms) {
            scene.create().set_mesh(mesh).set_transform(transform);
            add_to_embree(corners, transform);
        }
    }

    /// Casts random rays from within the scene's bounds, and returns the share of them that hit something.
    double expect_same_hits(std::size_t count) {
        rtcCommitScene(embree_);
        const Bounds bounds = scene.bounds().value_or(Bounds{});
        const dvec3 half = (in_glm(bounds.max) - in_glm(bounds.min)) / 2.0;
        std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
        std::vector<Ray> rays(count);
        for (Ray& ray : rays) {
            ray = {plain(in_glm(bounds.min) + half + half * random_point(random, 1)),
                   plain(glm::normalize(random_point(random, 1)))};
        }
        const std::vector<Hit> hits = cast(scene, rays);
        std::size_t found = 0;
        std::size_t differing = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Hit truth = cast_in_embree(rays[i]);
            found += truth.id != 0;
            // Cooking rounds vertices to a grid, which moves a hit the more, the more it grazes.
            const double tolerance =
                2e-4 * glm::length(half) / std::abs(glm::dot(dvec3(truth.normal), in_glm(rays[i].direction)));
            const bool agrees = truth.id == 0 ? hits[i].id == 0 && std::isinf(hits[i].distance)
                                              : hits[i].id == truth.id &&
                                                    std::abs(hits[i].distance - truth.distance) < tolerance &&
                                                    glm::dot(hits[i].normal, truth.normal) > 0.95f;
            differing += !agrees;
        }
        EXPECT_LE(differing, count / 1000) << "only a ray at the very edge of a triangle may differ";
        return double(found) / double(count);
    }

    Scene scene;

private:
    void add_to_embree(const std::vector<vec3>& corners, const Transform& transform) {
        const auto& [position, rotation, scale] = transform;
        RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* vertices = static_cast<vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                    RTC_FORMAT_FLOAT3, sizeof(vec3), corners.size()));
        auto* indices = static_cast<uint*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                                   sizeof(uvec3), corners.size() / 3));
        const glm::dquat turn = glm::dquat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z);
        for (uint i = 0; i < corners.size(); ++i) {
            vertices[i] = in_glm(position) + turn * (in_glm(scale) * dvec3(corners[i]));
            indices[i] = i;
        }
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(embree_, geometry);
        rtcReleaseGeometry(geometry);
    }

    Hit cast_in_embree(const Ray& ray) const {
        const vec3 origin = in_glm(ray.origin);
        const vec3 way = in_glm(ray.direction);
        RTCRayHit query{.ray = {origin.x, origin.y, origin.z, 0, way.x, way.y, way.z, 0, INFINITY, ~0u},
                        .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(embree_, &query);
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
        const vec3 normal = glm::normalize(dvec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z));
        return {query.ray.tfar, glm::dot(normal, way) > 0 ? -normal : normal, query.hit.geomID + 1};
    }

    RTCDevice device_ = rtcNewDevice("threads=1");
    RTCScene embree_ = rtcNewScene(device_);
};

TEST(Embree, AgreesOnRandomTrianglesInTurnedStretchedAndMirroredInstances) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    Twins twins;
    for (const int triangles : {1, 2, 17, 3000}) {
        std::vector<vec3> corners;
        for (int index = 0; index < triangles; ++index) {
            const dvec3 center = random_point(random, 1);
            const double size = index % 50 == 0 ? 0.8 : 0.08;
            for (int corner = 0; corner < 3; ++corner) corners.emplace_back(center + random_point(random, size));
        }
        std::vector<Transform> transforms;
        for (int index = 0; index < 40; ++index) {
            const dvec4 turn = glm::normalize(dvec4(random_point(random, 1), 0.5));
            const dvec3 scale = (random_point(random, 0.6) + 1.0) * (index % 4 == 0 ? -1.0 : 1.0);
            transforms.push_back({plain(random_point(random, 4)), {turn.x, turn.y, turn.z, turn.w}, plain(scale)});
        }
        twins.add(corners, transforms);
    }
    EXPECT_GT(twins.expect_same_hits(50'000), 0.3);
}

TEST(Embree, AgreesOnRealMeshes) {
    SKIP_WITHOUT_DATA();
    for (const char* name : {"light/room-matte.glb", "scenes/three-graces-draco.glb"}) {
        SCOPED_TRACE(name);
        std::vector<vec3> corners;
        const ModelData model = load_model(data_folder() / name, {.lod = false});
        for (const auto& mesh : model.meshes) {
            for (const auto& primitive : mesh.primitives) {
                for_each_source_triangle(*primitive.mesh, [&](uint, const std::array<vec3, 3>& triangle) {
                    corners.insert(corners.end(), triangle.begin(), triangle.end());
                });
            }
        }
        Twins twins;
        twins.add(corners, {Transform{}});
        EXPECT_GT(twins.expect_same_hits(50'000), 0.2);
    }
}

}  // namespace
}  // namespace oriel::test

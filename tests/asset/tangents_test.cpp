#include "asset/cook/tangents.h"

#include <gmock/gmock.h>

#include "asset/generate/shapes.h"
#include "asset/import/gltf/primitive.h"
#include "support/gltf/builder.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

double degrees_between(const dvec3& a, const dvec3& b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

TEST(Tangents, RunAroundACylinderWithoutFacets) {
    MeshData mesh = make_cylinder(1, 2, 12);
    add_tangents(mesh, mesh.uv0);
    int checked = 0;
    for (const uint vertex : mesh.indices) {
        if (mesh.normals[vertex].y != 0) continue;
        const dvec3 around = glm::cross(dvec3(0, 1, 0), dvec3(mesh.normals[vertex]));
        const double angle = degrees_between(dvec3(mesh.tangents[vertex]), around);
        EXPECT_LT(std::min(angle, 180 - angle), 0.01);
        ++checked;
    }
    EXPECT_EQ(checked, 12 * 6);
}

TEST(Tangents, AMirrorSeamGetsAVertexForEachSide) {
    MeshData mesh{.indices = {0, 1, 2, 0, 2, 3},
                  .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}},
                  .normals = std::vector(4, vec3(0, 0, 1)),
                  .uv0 = {{0, 1}, {1, 1}, {0, 0}, {1, 1}}};
    EXPECT_THAT(add_tangents(mesh, mesh.uv0), testing::ElementsAre(0, 2));
    for (std::size_t corner = 0; corner < 6; ++corner) {
        EXPECT_EQ(mesh.tangents[mesh.indices[corner]], corner < 3 ? vec4(1, 0, 0, 1) : vec4(-1, 0, 0, -1));
    }
}

// Blender's exporter made these with MikkTSpace.
TEST(TangentsData, MatchThoseOfMikkTSpace) {
    SKIP_WITHOUT_DATA();
    const LoadOptions options;
    Diagnostics diagnostics;
    gltf::Document document(InputFile(data_folder() / "models/NormalTangentMirrorTest.glb"), options, diagnostics);
    const MeshData theirs =
        gltf::read_primitive(document, document.root()["meshes"].at(0)["primitives"].at(0), {}, {}).mesh;
    ASSERT_FALSE(theirs.tangents.empty());
    MeshData ours = theirs;
    add_tangents(ours, ours.uv0);
    double worst = 0;
    for (std::size_t corner = 0; corner < theirs.indices.size(); ++corner) {
        const vec4 wanted = theirs.tangents[theirs.indices[corner]], found = ours.tangents[ours.indices[corner]];
        ASSERT_EQ(found.w, wanted.w);
        worst = std::max(worst, degrees_between(dvec3(found), dvec3(wanted)));
    }
    std::printf("at worst %.4f degrees from MikkTSpace\n", worst);
    EXPECT_LT(worst, 0.1);
}

}  // namespace
}  // namespace oriel::test

// From assimp's scene to an uncooked model.
#pragma once

#include <assimp/scene.h>

#include <glm/gtc/type_ptr.hpp>

#include "asset/import/eager_reader.h"

namespace oriel::assimp {

struct Conventions {
    double metres_per_unit = 1;
    /// True if a diffuse colour multiplies its texture. Otherwise the texture replaces it.
    bool tints_textures = false;
    /// True if the file's materials and normals say nothing, so that its faces are plain and flat.
    bool is_bare = false;
};

/// Fills in the reader's model, which it turns by the reader's `upright`.
void convert_scene(const aiScene& scene, const Conventions& conventions, EagerReader& reader);

// The parts of that.

using NodesByName = std::map<std::string, uint, std::less<>>;

/// Returns a material for each of the scene's, or null for one that assimp made up or that no mesh uses.
std::vector<std::shared_ptr<const MaterialData>> convert_materials(const aiScene& scene, const Conventions& conventions,
                                                                   EagerReader& reader);
/// Returns the triangles, the lines and the points of a mesh, as far as it has them.
std::vector<MeshData> convert_mesh(const aiMesh& mesh, const Conventions& conventions);
void convert_clips(const aiScene& scene, const NodesByName& nodes, EagerReader& reader);

inline dmat4 to_matrix(const aiMatrix4x4& rows) {
    return {glm::dmat4x3(glm::transpose(glm::make_mat4(&rows.a1)))};
}

inline vec3 to_vec3(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

}  // namespace oriel::assimp

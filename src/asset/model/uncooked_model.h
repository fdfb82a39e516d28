// A model as a reader or a generator gives it: plain meshes and images. `cook_model` (asset/cook/cook.h) turns it into
// the ModelData that the renderer draws.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "asset/image/texture.h"
#include "asset/model/model.h"

namespace oriel {

/// Whether the cooker generates tangents for triangles that have normals and texture coordinates, but no tangents.
enum class TangentGeneration {
    /// Generates them in case a normal map is assigned later, unless that would split too many vertices.
    if_cheap,
    /// Generates them at any cost, because the material needs them.
    always,
    never,
};

/// The vertices and indices of one primitive.
struct UncookedGeometry {
    /// The arrays. The cooker fills in `opacity`, `deformation` and `rest_vertices`.
    MeshData mesh;
    TangentGeneration tangents = TangentGeneration::if_cheap;
    /// The texture coordinates that generated tangents follow, one for each vertex. Default: `mesh.uv0`.
    std::optional<std::vector<vec2>> tangent_uvs;
    /// The skin and morph targets, with one RestVertex for each vertex of `mesh`. Only its ranges of influences and
    /// deltas need to be set: the cooker copies positions, normals and tangents from the mesh.
    std::optional<Deformation> deformation;
    /// True if the arrays may hold many vertices that the indices do not use. The cooker then drops those.
    bool has_unused_vertices = false;
};

/// An image, and the way that a material samples it.
struct UncookedTexture {
    std::string name;  // begins its warnings and errors
    std::string file;  // follows the name in a warning that the image is damaged, unless it is empty
    /// The bytes of a PNG, JPEG, WebP or KTX2 file, which must stay valid until cooking ends; or pixels in any format.
    /// The bytes are cheaper, since an image that is already in use is not decoded again.
    std::variant<ByteSpan, ImageData> image;
    bool srgb = false;
    AlphaUse alpha;
    /// If set, this edits the decoded pixels before their mips are made.
    std::function<void(ImageData&)> convert;

    std::string full_name() const { return file.empty() ? name : name + " (" + file + ")"; }
};

struct UncookedModel {
    struct Primitive {
        std::string name;  // begins its warnings
        /// The geometry, or a function that reads it. The cooker calls such functions on all cores, and leaves the
        /// primitive out with a warning if one throws an Error.
        std::variant<UncookedGeometry, std::function<UncookedGeometry()>> geometry;
        std::shared_ptr<const MaterialData> material;                           // null is the default material
        std::map<uint, std::shared_ptr<const MaterialData>> variant_materials;  // by index into `variants`
        /// True if `material` only stands in for one that the file lacks, so that a robot's colour may replace it.
        bool lacks_material = false;
    };

    /// Primitives that are quantized to one grid, so that they stay sealed to each other.
    struct Mesh {
        std::vector<Primitive> primitives;
        /// An earlier mesh that differs from this one only in its materials. The two then share their clusters, and
        /// this mesh's own geometry is ignored.
        std::optional<uint> same_geometry_as;
    };

    std::vector<Mesh> meshes;
    /// Each texture, with the placeholder that materials hold until it is cooked.
    std::vector<std::pair<std::shared_ptr<const TextureData>, UncookedTexture>> textures;

    // These pass into the ModelData unchanged.
    std::vector<ModelData::Node> nodes;
    std::vector<SkinData> skins;
    std::vector<ClipData> clips;
    std::vector<std::vector<float>> tracks;
    std::vector<std::string> variants;
    std::vector<JointData> joints;

    /// Adds a texture, and returns a placeholder to put in the slots of materials. The cooker replaces it, or empties
    /// the slots if the image is damaged. A slot may also hold a texture that is already cooked.
    std::shared_ptr<const TextureData> add_texture(UncookedTexture texture) {
        return textures.emplace_back(std::make_shared<const TextureData>(), std::move(texture)).first;
    }
};

}  // namespace oriel

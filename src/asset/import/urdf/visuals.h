#pragma once

#include "asset/import/eager_reader.h"
#include "asset/import/urdf/description.h"
#include "asset/import/urdf/packages.h"

namespace oriel::robot {

/// Adds the visuals of links to a model. Links that show the same file share its geometry.
class VisualReader {
public:
    VisualReader(const Packages& packages, EagerReader& reader) : packages_(packages), reader_(reader) {}

    /// Adds a link's visuals as children of its node. A flawed one is left out, with a warning.
    void add_visuals(const urdf::Link& link, uint node);

private:
    using SharedMaterial = std::shared_ptr<const MaterialData>;

    /// A mesh of the model, and where it lies in a visual's space.
    struct Piece {
        uint mesh = 0;
        dmat4 visual_from_mesh{1};
        std::vector<dmat4> copies;
    };

    void add_visual(const urdf::Visual& visual, const std::string& link, uint node);
    /// Returns the pieces of a shape or a mesh file, and sets the scale that they are to have.
    const std::vector<Piece>& pieces_of(const urdf::Geometry& geometry, const std::string& place, dvec3& scale);
    const std::vector<Piece>& capsule_pieces(const urdf::Capsule& capsule, const std::string& place);
    const std::vector<Piece>& shape_pieces(const std::string& name, const std::function<MeshData()>& make,
                                           const dmat4& visual_from_mesh);
    std::vector<Piece> read_mesh_file(const FileReference& reference, const std::filesystem::path& path);
    /// Moves the meshes and textures of another file's model into this one, and returns the index of the first mesh.
    uint adopt_meshes(UncookedModel& source, const std::string& file, Diagnostics& diagnostics);
    SharedMaterial material_of(const urdf::Material& source, const std::string& place);
    /// Returns the mesh with a material for the primitives that have none of their own.
    uint with_material(uint mesh, const SharedMaterial& material);

    const Packages& packages_;
    EagerReader& reader_;
    std::map<std::string, std::vector<Piece>> pieces_;  // by the path of a file or the name of a shape
    std::map<const urdf::Material*, SharedMaterial> materials_;
    std::map<std::pair<uint, SharedMaterial>, uint> recolored_;
    std::uint64_t instance_count_ = 0;
};

}  // namespace oriel::robot

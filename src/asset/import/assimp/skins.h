#pragma once

#include "asset/import/assimp/convert.h"

namespace oriel::assimp {

/// The one skin that all the meshes of a node share. assimp gives each mesh a list of bones of its own.
class NodeSkin {
public:
    /// Joint 0 is the node itself, which carries the vertices that no bone moves.
    NodeSkin(uint node, std::span<const aiMesh* const> meshes, const NodesByName& nodes, Diagnostics& diagnostics);

    const SkinData& skin() const { return skin_; }
    Deformation deformation_of(const aiMesh& mesh) const;

private:
    SkinData skin_;
    std::map<const aiBone*, uint> joints_;
};

}  // namespace oriel::assimp

// Small valid files of the model formats other than glTF.
#pragma once

#include <string>
#include <vector>

namespace oriel::test {

/// An OBJ file is followed by a null byte and its a.mtl.
std::vector<std::string> obj_seeds();
std::vector<std::string> stl_seeds();
std::vector<std::string> ply_seeds();
std::vector<std::string> collada_seeds();
std::vector<std::string> fbx_seeds();
std::vector<std::string> urdf_seeds();

}  // namespace oriel::test

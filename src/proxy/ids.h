// The ids by which commands name things. The scene's side hands them out. They index arrays, so it keeps them dense,
// and may reuse an id after removing what it named.
#pragma once

#include "base/math.h"

namespace oriel {

enum class WorldId : uint {};
enum class MeshId : uint {};
enum class MaterialId : uint {};
enum class InstanceId : uint {};
enum class LightId : uint {};
enum class ScatterModelId : uint {};
enum class ScatterId : uint {};

}  // namespace oriel

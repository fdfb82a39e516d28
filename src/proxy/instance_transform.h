#ifndef ORIEL_PROXY_INSTANCE_TRANSFORM_H
#define ORIEL_PROXY_INSTANCE_TRANSFORM_H

#include "base/shared.h"

#ifdef __cplusplus
#include <optional>
#endif

SHARED_BEGIN

/// Where an instance stands, as the GPU keeps it.
struct InstanceTransform {
    vec4 rows[3];  // world_from_object, with the high part of its position
    vec3 position_low;
    float signed_scale;  // the most that it stretches any direction; negative if it mirrors
};
SHARED_SIZE(InstanceTransform, 64)

#ifdef __cplusplus
/// Converts a transform to the GPU's form. Returns nothing if floats cannot hold it.
std::optional<InstanceTransform> make_instance_transform(const dmat4& world_from_object);
#endif

SHARED_END

#endif

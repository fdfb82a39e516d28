#ifndef ORIEL_PROXY_BEAM_DATA_H
#define ORIEL_PROXY_BEAM_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// A lidar's beam, in the space of its view: X right, Y up and Z back.
struct Beam {
    vec3 origin;
    vec3 direction;  // a unit vector
};
SHARED_SIZE(Beam, 24)
SHARED_POINTER(Beams, Beam, 8)

SHARED_END

#endif

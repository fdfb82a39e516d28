#ifndef ORIEL_RENDER_PROBE_DATA_H
#define ORIEL_RENDER_PROBE_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// All that a shader needs to find the probes around a point. Translucent layers have room for 24 bytes of it.
struct ProbeAccess {
    uint64_t probes;
};

SHARED_END

#endif

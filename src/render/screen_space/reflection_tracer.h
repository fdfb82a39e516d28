#pragma once

#include "render/visibility/queues.h"

namespace oriel {

/// Takes over the reflected rays that the picture cannot answer.
class ReflectionTracer {
public:
    ReflectionTracer() = default;
    ReflectionTracer(const ReflectionTracer&) = delete;
    ReflectionTracer& operator=(const ReflectionTracer&) = delete;
    virtual ~ReflectionTracer() = default;

    /// An empty queue of ReflectionRays.
    virtual Queue open(const char* name) = 0;
    /// Adds the light of each ray to its texel. The two images may be the same.
    virtual void trace(const Queue& rays, const gpu::Image& first, const gpu::Image& second) = 0;
};

}  // namespace oriel

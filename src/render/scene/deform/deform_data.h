#ifndef ORIEL_RENDER_DEFORM_DATA_H
#define ORIEL_RENDER_DEFORM_DATA_H

#include "asset/model/deformation_format.h"

SHARED_BEGIN

const uint deform_group_size = 64;
/// The dispatch wraps into rows of this many workgroups.
const uint deform_groups_per_row = 1024;

/// One mesh to put in one pose.
struct DeformJob {
    RestVertices vertices;
    Influences influences;
    MorphDeltas deltas;
    uint vertex_count;
    uint first_group;
    uint first_weight;  // among the values
    uint first_joint;   // likewise; a multiple of 4
    uint first_word;    // of the result
    uint vertex_words;  // 3 for a position, 4 with a normal, 5 with a tangent too
};
SHARED_SIZE(DeformJob, 48)

SHARED_POINTER(DeformJobs, DeformJob, 16)
SHARED_POINTER(PoseValues, float, 4)
SHARED_POINTER(JointRows, vec4, 16)

struct DeformParameters {
    DeformJobs jobs;
    PoseValues values;
    MutableWords posed;
    uint job_count;
    uint padding;
};

SHARED_END

#endif

// What the passes that finish the pictures of a sensor are given.
#ifndef ORIEL_RENDER_OUTPUT_SENSOR_DATA_H
#define ORIEL_RENDER_OUTPUT_SENSOR_DATA_H

#include "render/output/output_data.h"
#include "render/post/post_data.h"

SHARED_BEGIN

struct RecordBandParameters {
    PictureLayouts layouts;
    Words source;
    MutableWords target;
    uint band;  // see Band
    uint last_band;
    float readout;  // in frames of the motion that is recorded, and so negated if that is reversed
    uint padding;
};

SHARED_MUTABLE_POINTER(Motions, vec2, 8)

struct ForwardMotionParameters {
    PictureLayouts layouts;
    Words wraps;       // for each picture, 1 if its left and right edges meet
    Motions backward;  // the output `motion`
    Motions reversed;  // the same, with the two states swapped
    Motions forward;
    MutableWords occlusion;
};

struct HashPicturesParameters {
    PictureLayouts layouts;
    Colors linear;
    MutableWords hashes;  // of each picture
};

struct SensorNoiseParameters {
    PictureLayouts layouts;
    Words hashes;
    Views views;
    Exposures exposures;  // may be null
    Colors linear;
    MutableWords display;  // may be null
    Grade grade;
    uint tone_operator;
    uint faces;  // see ViewGroup
    float white_electrons;
    float read_electrons;
    uint seed;
    uint step;
};

SHARED_END

#endif

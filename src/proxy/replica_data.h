// The state of the replicas of a world. A replica is one of the worlds of the public `Worlds`: it shares the instances
// of an ordinary world, and has some of its own, which follow this state. Only the device holds it.
#ifndef ORIEL_PROXY_REPLICA_DATA_H
#define ORIEL_PROXY_REPLICA_DATA_H

#include "base/shared.h"

SHARED_BEGIN

const uint no_replica = ~0u;
const uint no_parent = ~0u;
const uint no_choice = ~0u;

/// A transform into the parent's space. Each kind of state that has one begins with it.
struct LocalPose {
    vec3 position_high;
    vec3 position_low;
    mat3 turn;  // a rotation, unless it was given as a matrix
};

/// An entity in one replica. The rows of a node lie side by side, replica by replica.
struct NodeState {
    LocalPose pose;
    vec3 scale;
    uint visible;
    vec4 tint;
    vec3 emission;
    vec4 data;
    vec3 base_color;  // these three are negative while the material's own hold
    float roughness;
    float metallic;
    uint texture_choice;  // among those of all selections, or no_choice
    uint shape_choice;    // likewise
    vec3 light_color;
    float light_intensity;
    float light_range;
    uint padding;
};
SHARED_SIZE(NodeState, 172)

/// A camera in one replica, laid out in the same way.
struct CameraState {
    LocalPose pose;
    vec2 focal_lengths;    // in pixels; if it is orthographic, the pixels of a metre
    vec2 principal_point;  // from the picture's top left corner
};
SHARED_SIZE(CameraState, 76)

struct EnvironmentState {
    uint choice;  // or no_choice for the scene's own
    float intensity;
    float rotation_radians;
};

// How an update turns the numbers of a caller's array into state.
const uint write_words = 0;  // as they are; for new rows
const uint write_numbers = 1;
const uint write_flag = 2;
const uint write_choice = 3;
const uint write_position = 4;
const uint write_xyzw = 5;
const uint write_wxyz = 6;
const uint write_matrix = 7;
const uint write_intrinsics = 8;
const uint write_joints = 9;
const uint write_rotation_xyzw = 10;
const uint write_rotation_wxyz = 11;
const uint write_rotation_matrix = 12;
const uint write_direction_y_up = 13;
const uint write_direction_z_up = 14;

// The values of the public NumberType.
const uint type_float32 = 0;
const uint type_float64 = 1;
const uint type_float16 = 2;
const uint type_uint8 = 3;
const uint type_int32 = 4;
const uint type_uint32 = 5;
const uint type_int64 = 6;

/// A caller's array, once its bytes have been copied.
struct ArrayLayout {
    int strides[4];  // in numbers: of a row, an item, and the two axes of a value
    uint first;      // the place of its first number among those that were copied
    uint type;
};

/// How the pose of a robot's link follows from one number of a caller's array. See JointDrive.
struct LinkDrive {
    mat3 rest_turn;  // these two are the link's pose while the joint is at 0
    vec3 rest_position;
    vec3 axis;
    float ratio;
    uint slides;
    uint robot;   // the item of the array
    uint column;  // the place of the joint's position within that item's value
};
SHARED_SIZE(LinkDrive, 76)

/// What an update does to the row of each item in each replica.
struct StateWrite {
    uint kind;
    uint first_word;  // within the row
    uint channels;    // the words or numbers that it writes
    uint is_opencv;   // a camera's pose has Y down and Z ahead
    vec2 range;       // of a number or a choice
    float factor;     // multiplies a number
    uint first_choice;
};

SHARED_END

#endif

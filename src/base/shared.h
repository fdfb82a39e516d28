// Macros that let one header compile as both C++ and GLSL, with scalar layout and buffer addresses.
#ifndef ORIEL_BASE_SHARED_H
#define ORIEL_BASE_SHARED_H

#ifdef __cplusplus

#include "base/math.h"

namespace oriel {

using std::int64_t;

/// The address of an array in GPU memory. Shaders index it as `pointer.at[i]`.
struct DeviceAddress {
    std::uint64_t value = 0;
};

}  // namespace oriel

#define SHARED_BEGIN namespace oriel {
#define SHARED_END }
#define SHARED_FUNCTION constexpr
#define SHARED_SIZE(Type, bytes) static_assert(sizeof(Type) == (bytes));
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot stand in parentheses.
#define SHARED_POINTER(Name, Type, alignment) using Name = DeviceAddress;
#define SHARED_MUTABLE_POINTER(Name, Type, alignment) using Name = DeviceAddress;
// NOLINTEND(bugprone-macro-parentheses)

#else

#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#define SHARED_BEGIN
#define SHARED_END
#define SHARED_FUNCTION
#define SHARED_SIZE(Type, bytes)
// clang-format off
#define SHARED_POINTER(Name, Type, alignment) \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) restrict readonly buffer Name { Type at[]; };
#define SHARED_MUTABLE_POINTER(Name, Type, alignment) \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) buffer Name { Type at[]; };
// clang-format on

#endif

SHARED_BEGIN
SHARED_POINTER(Words, uint, 4)
SHARED_MUTABLE_POINTER(MutableWords, uint, 4)
SHARED_END

#endif

// Schedulers such as Slurm and Ray give a job its GPUs through variables that only the compute APIs heed.
#pragma once

#include <functional>

#include "gpu/device_info.h"

namespace oriel::gpu {

constexpr std::uint32_t nvidia_vendor_id = 0x10de;
constexpr std::uint32_t amd_vendor_id = 0x1002;

/// The value of an environment variable, or null.
using VariableReader = std::function<const char*(const char* name)>;

/// Sets `hidden_by` and `visible_place` as CUDA_VISIBLE_DEVICES, ROCR_VISIBLE_DEVICES and HIP_VISIBLE_DEVICES say.
void apply_visibility(std::span<DeviceInfo* const> devices, const VariableReader& variable);

}  // namespace oriel::gpu

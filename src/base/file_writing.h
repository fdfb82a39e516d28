#pragma once

#include <shared_mutex>

namespace oriel {

/// Shared by every `write_file` for as long as it has a partial file.
inline std::shared_mutex file_writing;

}  // namespace oriel

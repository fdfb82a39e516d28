#pragma once

#include <shared_mutex>

namespace oriel {

/// Each `write_file` holds this lock shared while it has a temporary file. Holding it exclusively stops all writing.
inline std::shared_mutex file_writing;

}  // namespace oriel

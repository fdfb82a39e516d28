// Oriel writes each file under a temporary name in the same folder, syncs it and then renames it. The file therefore
// holds either its old contents or all of its new contents, even after a power cut.
#pragma once

#include <filesystem>
#include <string_view>

namespace oriel::inline v1 {

/// Writes one of your own files in that atomic way.
void write_whole_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws if this process has read `file` as a model, a texture, a scene or another input. Saving a picture and baking
/// a model make this check themselves. Call it yourself to refuse an output before doing long work.
void check_output(const std::filesystem::path& file);

/// Prepares for an abrupt exit, as on Ctrl-C. It waits for the files that are being written, and makes later writes
/// block forever. Call it once, and not from a signal handler.
void stop_writing_files();

}  // namespace oriel::inline v1

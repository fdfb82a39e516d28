// Oriel writes a file beside its place, syncs it and then renames it. The file thus holds either what it held or all
// that is new, even after a power cut.
#pragma once

#include <filesystem>
#include <string_view>

namespace oriel::inline v1 {

/// Writes a file of the host's own in that way.
void write_whole_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws if this process has read `file` as a model, a texture, a scene or another input. Saving a picture and baking
/// a model check this themselves; call it to refuse an output before the long work.
void check_output(const std::filesystem::path& file);

/// For a program that is about to end abruptly, as on Ctrl-C: waits for the files that are being written, and makes
/// later writes wait forever. Call it once, and not from a signal handler.
void stop_writing_files();

}  // namespace oriel::inline v1

// Oriel writes a file beside its place and then renames it, so that it holds either what it held or all that is new.
#pragma once

#include <filesystem>
#include <string_view>

namespace oriel::inline v1 {

/// Writes a file of the host's own in that way.
void write_whole_file(const std::filesystem::path& file, std::string_view bytes);

/// For a program that is about to end abruptly, as on Ctrl-C: waits for the files that are being written, and makes
/// later writes wait forever. Call it once, and not from a signal handler.
void stop_writing_files();

}  // namespace oriel::inline v1

#include <oriel/files.h>

#include "base/file.h"
#include "base/file_writing.h"

namespace oriel::inline v1 {

void write_whole_file(const std::filesystem::path& file, std::string_view bytes) {
    write_file(file, bytes_of(bytes));
}

void check_output(const std::filesystem::path& file) {
    check_replaceable(file);
}

void stop_writing_files() {
    file_writing.lock();
}

}  // namespace oriel::inline v1

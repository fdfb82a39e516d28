#include "asset/terrain/height_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <span>

#include "base/error.h"

namespace oriel {
namespace {

constexpr uint samples_across = Grid<float>::tile_side;

/// The samples of a tile that lie 2^column_shift columns and 2^row_shift rows apart.
struct Lattice {
    uint column_shift = 0;
    uint row_shift = 0;

    constexpr uint columns() const { return samples_across >> column_shift; }
    constexpr uint size() const { return columns() * (samples_across >> row_shift); }
    bool has(uvec2 place) const { return place.x % (1u << column_shift) == 0 && place.y % (1u << row_shift) == 0; }
};

/// From the sparsest to the whole tile. The two uneven ones are the lines on which chunks meet.
constexpr std::array<Lattice, 7> lattices{{{4, 4}, {6, 0}, {0, 6}, {3, 3}, {2, 2}, {1, 1}, {0, 0}}};
constexpr std::size_t whole_tile = lattices.size() - 1;

/// How many samples of one tile each lattice and the later ones hold together.
constexpr auto samples_from = [] {
    std::array<std::size_t, lattices.size() + 1> sums{};
    for (std::size_t i = lattices.size(); i-- > 0;) sums[i] = sums[i + 1] + lattices[i].size();
    return sums;
}();

}  // namespace

HeightFile::HeightFile(const std::filesystem::path& folder, std::size_t tile_count)
    : folder_(folder), tile_count_(tile_count), bytes_(tile_count * samples_from.front() * sizeof(float)) {
    std::error_code reported_by_the_opening;
    std::filesystem::create_directories(folder, reported_by_the_opening);
    std::string name = folder / "heights-XXXXXX";
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0) refuse(errno);
    unlink(name.c_str());
    const int lack_of_room = posix_fallocate(descriptor_, 0, off_t(bytes_));
    void* mapping = lack_of_room != 0 ? MAP_FAILED : mmap(nullptr, bytes_, PROT_READ, MAP_SHARED, descriptor_, 0);
    if (mapping == MAP_FAILED) {
        const int error = lack_of_room != 0 ? lack_of_room : errno;
        close(descriptor_);
        refuse(error);
    }
    samples_ = static_cast<float*>(mapping);
}

HeightFile::~HeightFile() {
    munmap(samples_, bytes_);
    close(descriptor_);
}

void HeightFile::refuse(int error) const {
    fail("{} cannot take {} MiB of heights: {}", folder_.string(), bytes_ >> 20,
         std::generic_category().message(error));
}

/// The file has a section for each lattice, in which the tiles follow each other. The whole tiles come first, so that
/// each begins on a page.
std::size_t HeightFile::start_of(std::size_t lattice, std::size_t index) const {
    return samples_from[lattice + 1] * tile_count_ + index * lattices[lattice].size();
}

void HeightFile::write(std::size_t index, const Tile& tile) {
    std::vector<float> copy;
    for (std::size_t lattice = 0; lattice < lattices.size(); ++lattice) {
        copy.clear();
        for (uint row = 0; row < samples_across; row += 1u << lattices[lattice].row_shift) {
            for (uint column = 0; column < samples_across; column += 1u << lattices[lattice].column_shift)
                copy.push_back(tile[row * samples_across + column]);
        }
        const std::size_t end = (start_of(lattice, index) + copy.size()) * sizeof(float);
        for (auto left = std::as_bytes(std::span(copy)); !left.empty();) {
            const ssize_t written = pwrite(descriptor_, left.data(), left.size(), off_t(end - left.size()));
            if (written < 0 && errno != EINTR) refuse(errno);
            if (written > 0) left = left.subspan(std::size_t(written));
        }
    }
}

const HeightFile::Tile* HeightFile::tile(std::size_t index) const {
    return reinterpret_cast<const Tile*>(samples_ + start_of(whole_tile, index));
}

float HeightFile::sparse_at(std::size_t index, uvec2 place) const {
    std::size_t sparsest = 0;
    while (!lattices[sparsest].has(place)) ++sparsest;
    const Lattice& lattice = lattices[sparsest];
    return samples_[start_of(sparsest, index) + (place.y >> lattice.row_shift) * lattice.columns() +
                    (place.x >> lattice.column_shift)];
}

void HeightFile::release_pages() const {
    madvise(samples_, bytes_, MADV_DONTNEED);
}

}  // namespace oriel

// Many pictures of one size, as dense arrays in the host's memory or in CUDA's.
#pragma once

#include <oriel/pictures.h>

#include <memory>
#include <optional>

namespace oriel::inline v1 {

/// The number of devices that CUDA shows to this process, or nothing if CUDA has no driver. The first call loads the
/// driver.
std::optional<std::uint32_t> cuda_device_count();

/// Where a batch's arrays are stored.
enum class BatchMemory {
    host,  ///< In ordinary memory.
    cuda,  ///< On the GPU, in its primary CUDA context. The engine must have opened its own device.
};

/// The outputs of a batch, and the memory that it may use.
struct BatchOptions {
    std::vector<Output> outputs{Output::display};  ///< The pictures to draw: at least one.
    BatchMemory memory = BatchMemory::host;        ///< Where all the outputs are stored.
    /// Roughly how much device memory the views that are drawn together may use, not counting the scenes and the output
    /// arrays. 0 means a quarter of the device's memory, up to 3 GiB. The pictures do not depend on this value.
    std::uint64_t working_bytes = 0;
    bool measures_objects = false;  ///< Fills `Frame::objects`. The outputs must include `Output::ids`.
};

/// The pixels of one view that show an object.
struct ObjectExtent {
    std::uint32_t id = 0;      ///< The object's value in the id picture.
    std::uint32_t area = 0;    ///< How many pixels show it.
    std::uint32_t left = 0;    ///< The first column that has one of them.
    std::uint32_t top = 0;     ///< The first row.
    std::uint32_t width = 0;   ///< The number of columns from the first to the last.
    std::uint32_t height = 0;  ///< The number of rows.
};

/// One output of all the views of a batch, view after view, each laid out as in `Pictures`. Copies of a `BatchArray`
/// share its memory. You may read and write that memory while any copy lives, even after the engine is gone. Copies may
/// be dropped on any thread.
class BatchArray {
public:
    /// The address of the array, in host memory or in CUDA memory.
    void* data() const;
    /// The size of the whole array, with all its views.
    std::size_t byte_count() const;
    /// The device that holds the array, in CUDA's numbering, or nothing if it is in host memory.
    std::optional<int> cuda_device() const;
    /// Makes later work on a CUstream or cudaStream_t wait for the drawing. Work that is already queued on any stream
    /// when the last copy is dropped may still use the array, because the memory is reused only after that work.
    void hand_to_stream(void* stream) const;
    /// Waits for the drawing, and returns an array with the same bytes in memory of its own. Throws for a copy from the
    /// host's memory into CUDA's.
    BatchArray duplicate(BatchMemory memory) const;

private:
    friend struct Internals;
    explicit BatchArray(std::shared_ptr<void> block) : block_(std::move(block)) {}

    std::shared_ptr<void> block_;
};

}  // namespace oriel::inline v1

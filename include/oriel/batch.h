// Many pictures of one size, as dense arrays in the host's memory or in CUDA's.
#pragma once

#include <oriel/pictures.h>

#include <memory>
#include <optional>

namespace oriel::inline v1 {

/// How many devices CUDA shows to this process; nothing if it has no driver. The first call loads that driver.
std::optional<std::uint32_t> cuda_device_count();

/// Where a batch's arrays lie.
enum class BatchMemory {
    host,  ///< In ordinary memory.
    cuda,  ///< On the GPU, in its primary CUDA context. The engine must have opened its own device.
};

/// What a batch is to give.
struct BatchOptions {
    std::vector<Output> outputs{Output::display};  ///< At least one.
    BatchMemory memory = BatchMemory::host;        ///< Of all of them.
    /// About how much of the device's memory the views that are drawn together may take, without the scenes and the
    /// arrays. With 0, a quarter of it, up to 3 GiB. The pictures do not depend on it.
    std::uint64_t working_bytes = 0;
};

/// One output of all the views of a batch, view after view, each laid out as in `Pictures`. Copies share the memory,
/// which is theirs to read and write for as long as any lives, also after the engine. They may be dropped on any
/// thread.
class BatchArray {
public:
    /// An address of the host's, or of CUDA's.
    void* data() const;
    /// Of all the views.
    std::size_t byte_count() const;
    /// In CUDA's numbering; nothing for the host's memory.
    std::optional<int> cuda_device() const;
    /// Orders the later work of a CUstream or cudaStream_t after the drawing. Work that is queued on any stream when
    /// the last copy is dropped may still use the array: the memory is drawn into again only after it.
    void hand_to_stream(void* stream) const;

private:
    friend class PendingFrame;
    explicit BatchArray(std::shared_ptr<void> block) : block_(std::move(block)) {}

    std::shared_ptr<void> block_;
};

}  // namespace oriel::inline v1

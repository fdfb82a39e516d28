// The few entry points of the CUDA driver that sharing memory takes, as its reference gives them. The driver is opened
// at run time, so neither building nor running needs it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace oriel::gpu::cuda {

using Result = int;
using Handle = void*;  // of a context, a stream, an event, external memory or an external semaphore

struct FileDescriptor {
    int value = -1;
    void* rest_of_union = nullptr;
};
struct MemoryImport {
    int type = 1;  // an opaque file descriptor
    FileDescriptor file;
    std::uint64_t size = 0;
    unsigned flags = 1;  // a dedicated allocation
    std::array<unsigned, 16> reserved{};
};
struct MemoryRange {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::array<unsigned, 17> reserved{};
};
struct SemaphoreImport {
    int type = 9;  // the file descriptor of a timeline semaphore
    FileDescriptor file;
    std::array<unsigned, 17> reserved{};
};
struct SemaphoreValue {
    std::uint64_t value = 0;
    std::array<unsigned, 33> reserved{};
};

struct Driver {
    std::vector<std::array<std::uint8_t, 16>> uuids;  // of the visible devices, in CUDA's order
    Result started = 0;                               // what cuInit returned

    Result (*error_text)(Result, const char**);
    Result (*get_device)(int* device, int ordinal);
    Result (*retain_context)(Handle* context, int device);
    Result (*push_context)(Handle context);
    Result (*pop_context)(Handle* context);
    Result (*wait_for_context)();
    Result (*record_context)(Handle context, Handle event);  // null before CUDA 12.5
    Result (*exchange_capture_mode)(int* mode);
    Result (*capture_status)(Handle stream, int* status);
    Result (*query_stream)(Handle stream);
    Result (*wait_for_stream)(Handle stream);
    Result (*record_event)(Handle event, Handle stream);
    Result (*copy)(void* target, const void* source, std::size_t bytes, Handle stream);
    Result (*create_stream)(Handle* stream, unsigned flags);
    Result (*destroy_stream)(Handle stream);
    Result (*create_event)(Handle* event, unsigned flags);
    Result (*destroy_event)(Handle event);
    Result (*wait_for_event)(Handle stream, Handle event, unsigned flags);
    Result (*import_memory)(Handle* memory, const MemoryImport*);
    Result (*map_memory)(std::byte** address, Handle memory, const MemoryRange*);
    Result (*unmap_memory)(std::byte* address);
    Result (*destroy_memory)(Handle memory);
    Result (*import_semaphore)(Handle* semaphore, const SemaphoreImport*);
    Result (*destroy_semaphore)(Handle semaphore);
    Result (*signal_semaphores)(const Handle* semaphores, const SemaphoreValue*, unsigned count, Handle stream);
    Result (*wait_for_semaphores)(const Handle* semaphores, const SemaphoreValue*, unsigned count, Handle stream);

    void check(Result result, std::string_view action) const;
};

/// Null if the machine has none. One that does not start shows no devices.
const Driver* driver();

/// Makes a context the calling thread's while it lives. Meanwhile, the thread's calls do not end a capture of a CUDA
/// graph that is under way on some other stream.
class CurrentContext {
public:
    explicit CurrentContext(Handle context);
    ~CurrentContext();
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;

private:
    bool is_pushed_;
    int capture_mode_ = 2;  // relaxed; exchanged with the thread's own
};

/// Throws unless the import of a file descriptor has succeeded. CUDA owns the descriptor only if it has.
void check_import(Result result, int file, std::string_view action);

}  // namespace oriel::gpu::cuda

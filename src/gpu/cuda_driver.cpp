#include "gpu/cuda_driver.h"

#include <dlfcn.h>
#include <unistd.h>

#include "base/error.h"
#include "gpu/device_info.h"

namespace oriel::gpu {
namespace cuda {
namespace {

std::optional<Driver> load() {
    void* library = dlopen("libcuda.so.1", RTLD_NOW);
    if (library == nullptr) return {};
    bool is_whole = true;
    const auto find = [&]<class Function>(Function*& function, const char* name) {
        function = reinterpret_cast<Function*>(dlsym(library, name));
        is_whole = is_whole && function != nullptr;
    };
    Driver found{};
    Result (*start)(unsigned) = nullptr;
    Result (*count_devices)(int*) = nullptr;
    Result (*get_uuid)(std::uint8_t*, int) = nullptr;
    find(start, "cuInit");
    find(count_devices, "cuDeviceGetCount");
    find(get_uuid, "cuDeviceGetUuid");
    find(found.error_text, "cuGetErrorString");
    find(found.get_device, "cuDeviceGet");
    find(found.retain_context, "cuDevicePrimaryCtxRetain");
    find(found.push_context, "cuCtxPushCurrent_v2");
    find(found.pop_context, "cuCtxPopCurrent_v2");
    find(found.wait_for_context, "cuCtxSynchronize");
    find(found.exchange_capture_mode, "cuThreadExchangeStreamCaptureMode");
    find(found.capture_status, "cuStreamIsCapturing");
    find(found.query_stream, "cuStreamQuery");
    find(found.wait_for_stream, "cuStreamSynchronize");
    find(found.record_event, "cuEventRecord");
    find(found.copy, "cuMemcpyAsync");
    find(found.create_stream, "cuStreamCreate");
    find(found.destroy_stream, "cuStreamDestroy_v2");
    find(found.create_event, "cuEventCreate");
    find(found.destroy_event, "cuEventDestroy_v2");
    find(found.wait_for_event, "cuStreamWaitEvent");
    find(found.import_memory, "cuImportExternalMemory");
    find(found.map_memory, "cuExternalMemoryGetMappedBuffer");
    find(found.unmap_memory, "cuMemFree_v2");
    find(found.destroy_memory, "cuDestroyExternalMemory");
    find(found.import_semaphore, "cuImportExternalSemaphore");
    find(found.destroy_semaphore, "cuDestroyExternalSemaphore");
    find(found.signal_semaphores, "cuSignalExternalSemaphoresAsync");
    find(found.wait_for_semaphores, "cuWaitExternalSemaphoresAsync");
    if (!is_whole) return {};
    find(found.record_context, "cuCtxRecordEvent");

    int count = 0;
    found.started = start(0);
    if (found.started != 0 || count_devices(&count) != 0) return found;
    for (int ordinal = 0; ordinal < count; ++ordinal) {
        int device = 0;
        found.check(found.get_device(&device, ordinal), "list the devices");
        found.check(get_uuid(found.uuids.emplace_back().data(), device), "list the devices");
    }
    return found;
}

}  // namespace

void Driver::check(Result result, std::string_view action) const {
    if (result == 0) return;
    const char* text = nullptr;
    error_text(result, &text);
    fail("CUDA could not {}: {} ({})", action, text ? text : "an unknown error", result);
}

const Driver* driver() {
    static const std::optional<Driver> loaded = load();
    return loaded ? &*loaded : nullptr;
}

CurrentContext::CurrentContext(Handle context) : is_pushed_(driver()->push_context(context) == 0) {
    driver()->exchange_capture_mode(&capture_mode_);
}

CurrentContext::~CurrentContext() {
    driver()->exchange_capture_mode(&capture_mode_);
    Handle popped = nullptr;
    if (is_pushed_) driver()->pop_context(&popped);
}

void check_import(Result result, int file, std::string_view action) {
    if (result != 0) close(file);
    driver()->check(result, action);
}

}  // namespace cuda

std::string cuda_failure() {
    constexpr cuda::Result no_device = 100;
    const cuda::Driver* driver = cuda::driver();
    if (driver == nullptr || driver->started == 0 || driver->started == no_device) return {};
    const char* text = nullptr;
    driver->error_text(driver->started, &text);
    return fmt::format("CUDA's driver did not start: cuInit says {} ({})", text ? text : "an unknown error",
                       driver->started);
}

std::optional<std::vector<std::string>> cuda_uuids() {
    if (cuda::driver() == nullptr) return {};
    std::vector<std::string> texts;
    for (const auto& uuid : cuda::driver()->uuids) texts.push_back(uuid_text(uuid));
    return texts;
}

}  // namespace oriel::gpu

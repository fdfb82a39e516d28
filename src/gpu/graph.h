// The render graph. A pass says what it reads and writes by asking for it; barriers, transient memory, the dropping
// of unused passes, timing and markers follow.
//
//     const Image blurred = graph.create_image("blurred", source.description);
//     graph.compute("blur", shaders::blur, Threads{uvec3(source.size(), 1)}, [=](Pass& pass) {
//         return Blur{.source = pass.sample(source), .target = pass.write(blurred)};
//     });
#pragma once

#include <cstring>
#include <optional>
#include <variant>

#include "gpu/frame_pool.h"
#include "gpu/heap.h"
#include "gpu/parameter_buffer.h"
#include "gpu/plan.h"
#include "gpu/program.h"

namespace oriel::gpu {

/// A range of a buffer in one graph. The default is no buffer: its address is 0.
struct Buffer {
    uint id = Plan::unused;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    explicit operator bool() const { return id != Plan::unused; }
    Buffer slice(std::uint64_t first, std::uint64_t bytes) const { return {id, offset + first, bytes}; }
};

/// Some levels of an image in one graph. The default is no image: its index is 0.
struct Image {
    uint id = Plan::unused;
    ImageDescription description;
    uint first_level = 0;
    uint level_count = 0;

    explicit operator bool() const { return id != Plan::unused; }
    uvec2 size() const { return description.level_size(first_level); }
    Image level(uint index) const { return {id, description, index, 1}; }
};

/// Bytes that reach the CPU when the graph has run.
struct Download {
    SharedBuffer memory;
    std::uint64_t size = 0;

    explicit operator bool() const { return memory != nullptr; }
    template <class T>
    std::span<const T> read() const {
        return {reinterpret_cast<const T*>(memory->mapped().data()), size / sizeof(T)};
    }
};

class Graph;
class Preparation;

/// Hands a pass its addresses and heap indices, and notes each use. The function that asks for them runs twice, to
/// declare and later to record, so it captures by value and asks for the same things both times.
class Pass {
public:
    DeviceAddress read(Buffer buffer) { return use(buffer, Access::read); }
    DeviceAddress write(Buffer buffer) { return use(buffer, Access::write); }
    DeviceAddress modify(Buffer buffer) { return use(buffer, Access::modify); }
    DeviceAddress accumulate(Buffer buffer) { return use(buffer, Access::accumulate); }

    /// An index into `textures`. It always spans the whole image, so name the level when sampling.
    uint sample(const Image& image);
    /// An index into `images`, for the first level of `image`.
    uint write(const Image& image);

    /// For commands that take no address. Null while declaring; it declares nothing.
    VkBuffer handle(Buffer buffer) const;

private:
    friend class Graph;
    Pass(const Graph& graph, std::vector<ResourceUse>* declared) : graph_(graph), declared_(declared) {}
    DeviceAddress use(Buffer buffer, Access access);
    const ImageResource* use(const Image& image, Access access);

    const Graph& graph_;
    std::vector<ResourceUse>* declared_;  // null while recording
};

// How much work a dispatch has. A Buffer holds a VkDispatchIndirectCommand.
struct Threads {
    uvec3 count{1};
};
struct Groups {
    uvec3 count{1};
};
using Workload = std::variant<Threads, Groups, Buffer>;

struct DrawCall {
    DrawProgram program;
    uvec2 area{0};
    VkViewport viewport{};
    Buffer arguments;  // a VkDrawIndirectCommand
};

struct GraphReport {
    struct Timing {
        std::string name;
        const char* stage = "";
        double gpu_ms = 0;  // 0 if the passes overlapped
    };
    std::vector<Timing> passes;  // as they were declared
    double gpu_ms = 0;
    uint dispatches = 0;  // and draws
};

/// A graph that has been submitted.
struct Flight {
    Ticket ticket = 0;
    GraphReport untimed;
    std::shared_ptr<Timestamps> timestamps;
    bool times_passes = false;

    /// Call it once, when the ticket is done.
    GraphReport report();
};

/// A graph that has been recorded once, and can be submitted any number of times. It holds what the graph imported. Its
/// transient memory stays with the graph's pool, which must not be trimmed while the replay is in use.
class Replay {
public:
    explicit Replay(Device& device) : device_(device) {}
    ~Replay();
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;

    /// Its last flight must be done, and reported.
    Flight submit();
    /// False once the heap has grown, which ends the pipelines that it binds.
    bool is_current() const { return heap_capacities_ == device_.heap().capacities(); }

private:
    friend class Graph;

    Device& device_;
    Timeline::Recorder recorded_;
    Flight flight_;
    Heap::Counts heap_capacities_{};
    std::vector<std::shared_ptr<void>> resources_;
};

/// One frame's passes: declare them in order, then execute once.
class Graph {
public:
    /// A paranoid graph also poisons what is transient.
    explicit Graph(FramePool& pool, Schedule schedule = Schedule::overlapped) : pool_(pool), schedule_(schedule) {}

    Device& device() const { return pool_.device(); }

    /// Names the part of the frame that later passes are reported under.
    void begin_stage(const char* stage) { stage_ = stage; }

    Buffer create_buffer(const char* name, std::uint64_t size);
    Image create_image(const char* name, const ImageDescription& description);
    Buffer import(const SharedBuffer& buffer);
    Image import(const SharedImage& image);

    /// `parameters` takes a Pass& and returns the shader's parameters: see gpu/parameters.glsl.
    template <class Function>
    void compute(std::string name, const Kernel& kernel, const Workload& work, Function parameters) {
        add_dispatch(std::move(name), kernel, work, erase_type(std::move(parameters)));
    }
    template <class Function>
    void draw(std::string name, const DrawCall& call, Function parameters) {
        add_draw(std::move(name), call, erase_type(std::move(parameters)));
    }

    /// A pass that records commands of its own, which may be of any kind and bind anything. It always runs. `record`
    /// is first called with no command buffer, to declare.
    void custom(std::string name, std::function<void(Pass&, VkCommandBuffer)> record);

    void fill(std::string name, Buffer target, uint word);
    /// `bytes` is read when the graph executes, and so may still grow until then, within `target`.
    void upload(std::string name, Buffer target, std::shared_ptr<const std::vector<std::byte>> bytes);
    /// A new buffer that holds a small table.
    template <class T>
    Buffer upload(const char* name, const std::vector<T>& rows) {
        const auto bytes = std::as_bytes(std::span(rows));
        const Buffer buffer = create_buffer(name, bytes.size());
        upload(name, buffer, std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end()));
        return buffer;
    }
    /// Memory that the caller fills before the graph executes, and that shaders read in place, once.
    struct Staged {
        Buffer buffer;
        std::span<std::byte> bytes;
    };
    Staged stage(std::uint64_t size);

    /// Copies between buffers.
    void copy(std::string name, Buffer source, Buffer target);

    // These copy between all the levels of an image with texels of four bytes, and a buffer in which those levels
    // follow one another.
    void copy(std::string name, const Image& source, Buffer target);
    void copy(std::string name, Buffer source, const Image& target);
    Download download(std::string name, Buffer source);

    /// Has the passes that write `buffer` run, though nothing reads it.
    void keep(Buffer buffer) { resource_needs_.at(buffer.id).kept = true; }

    /// Lets a pass whose pipeline is not yet compiled run another shader, rather than wait.
    void allow_stand_ins(StandIns stand_ins) { stand_ins_ = std::move(stand_ins); }
    /// Runs nothing, but starts to compile the pipelines that `submit` would need, and adds them to `preparation`.
    void prepare(Preparation& preparation);

    /// Submits the passes whose results are needed. The graph may then be dropped.
    Flight submit(Handshake handshake = {});

    /// Records them instead. Submit the replay before any other graph of the pool.
    std::unique_ptr<Replay> record();

    /// Submits them and waits.
    GraphReport execute();

    template <class T>
    std::span<const T> result(const Download& download) const {
        return download.read<T>();
    }

private:
    friend class Pass;

    struct Parameters {
        std::function<void(Pass&, std::byte*)> write;
        uint size = 0;

        bool fit_push_constants() const { return size <= push_constant_bytes; }
    };

    struct Resource {
        std::optional<ImageDescription> description;
        SharedBuffer buffer;  // of a transient resource, set when the graph executes
        SharedImage image;
    };
    struct Recording {
        const char* stage;
        std::function<void(VkCommandBuffer)> record;
        std::optional<Program> program;      // of a dispatch or a draw
        const Pipeline* pipeline = nullptr;  // of that program, once the graph is compiled
    };

    template <class Function>
    static Parameters erase_type(Function function) {
        using Value = std::invoke_result_t<const Function&, Pass&>;
        static_assert(sizeof(Value) <= max_parameter_bytes && std::is_trivially_copyable_v<Value>);
        return {[function = std::move(function)](Pass& pass, std::byte* bytes) {
                    const Value value = function(pass);
                    std::memcpy(bytes, &value, sizeof(value));
                },
                sizeof(Value)};
    }

    uint add_resource(const ResourceNeeds& needs, Resource resource);
    void add_pass(PassNeeds needs, std::function<void(VkCommandBuffer)> record,
                  const std::optional<Program>& program = {});
    void add_dispatch(std::string name, const Kernel& kernel, const Workload& work, Parameters parameters);
    void add_draw(std::string name, const DrawCall& call, Parameters parameters);
    std::vector<ResourceUse> declare(const Parameters& parameters);
    void bind_parameters(VkCommandBuffer commands, VkPipelineBindPoint point, const Parameters& parameters);
    VkBuffer handle(Buffer buffer) const { return resources_[buffer.id].buffer->handle(); }

    /// Plans the passes, and gives `queue` the function that records them.
    Flight compile(const std::function<void(const std::function<void(VkCommandBuffer)>&)>& queue);
    void allocate(const Plan& plan);
    std::vector<Program> programs_of(const Plan& plan) const;
    void require_pipelines(const Plan& plan);
    void prepare_memory(VkCommandBuffer commands, const Plan& plan) const;
    void record(VkCommandBuffer commands, const Plan& plan, VkQueryPool timestamps);
    void bind_heap(VkCommandBuffer commands) const;

    FramePool& pool_;
    Schedule schedule_;
    ParameterWriter parameter_writer_{pool_};
    const char* stage_ = "";
    StandIns stand_ins_;
    std::vector<ResourceNeeds> resource_needs_;
    std::vector<Resource> resources_;
    std::vector<ImageDescription> image_shapes_;
    std::vector<PassNeeds> pass_needs_;
    std::vector<Recording> recordings_;
    std::vector<SharedBuffer> host_memory_;
    uint dispatches_ = 0;
};

}  // namespace oriel::gpu

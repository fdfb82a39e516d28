#include "render/host/user_passes.h"

#include <algorithm>

#include "gpu/pipelines.h"
#include "render/host/host_data.h"
#include "shaders/list_inputs.h"
#include "shaders/move_radiance.h"

namespace oriel {
namespace {

/// The inputs that one of the host's passes reaches through a table.
struct ListedInputs {
    gpu::Buffer normals;
    gpu::Buffer motion;
    gpu::Buffer ids;
    gpu::Buffer surfaces;
    ChosenLabels chosen;

    UserInputTable read(gpu::Pass& pass) const {
        return {pass.read(normals),  pass.read(motion),     pass.read(ids),
                pass.read(surfaces), pass.read(chosen.ids), pass.read(chosen.depth)};
    }
};

ListedInputs inputs_of(const UserPass& user, const UserInputs& all) {
    const auto label = [&](Output output) { return user.labels.has(output) ? all.labels[output] : gpu::Buffer{}; };
    return {label(Output::normal), label(Output::motion), label(Output::ids),
            user.reads_surfaces ? all.surfaces : gpu::Buffer{},
            user.chosen_objects ? all.chosen.at(&user) : ChosenLabels{}};
}

/// The addresses of transient buffers are known only once the graph runs, so a pass writes their table.
gpu::Buffer list_inputs(gpu::Graph& graph, const ListedInputs& inputs) {
    const gpu::Buffer table = graph.create_buffer("custom inputs", sizeof(UserInputTable));
    graph.compute("custom.inputs", shaders::list_inputs, gpu::Groups{},
                  [=](gpu::Pass& pass) { return ListInputsParameters{inputs.read(pass), pass.write(table)}; });
    return table;
}

/// What one of the host's passes touches.
struct Bindings {
    gpu::Buffer views;
    gpu::Buffer source;
    gpu::Buffer target;
    gpu::Buffer depth;
    gpu::Buffer parameters;
    std::vector<std::pair<gpu::Buffer, gpu::Access>> buffers;
    bool packed_color = false;
    uint view_count = 0;
    ListedInputs inputs;
    gpu::Buffer input_table;  // only for a shader

    UserPassConstants operator()(gpu::Pass& pass) const {
        inputs.read(pass);
        UserPassConstants constants{.views = pass.read(views),
                                    .source = pass.read(source),
                                    .target = pass.modify(target),
                                    .depth = pass.read(depth),
                                    .parameters = pass.read(parameters),
                                    .packed_color = packed_color,
                                    .view_count = view_count,
                                    .inputs = pass.read(input_table)};
        for (size_t index = 0; index < buffers.size(); ++index) {
            const auto& [buffer, access] = buffers[index];
            constants.buffers[index] = access == gpu::Access::read ? pass.read(buffer) : pass.modify(buffer);
        }
        return constants;
    }
};

void add_recording(gpu::Graph& graph, const UserPass& user, const Bindings& bindings,
                   std::vector<UserPassRecording::Placement> views) {
    graph.custom(user.name, [&user, bindings, views = std::move(views)](gpu::Pass& pass, VkCommandBuffer commands) {
        const UserPassConstants addresses = bindings(pass);
        if (commands == VK_NULL_HANDLE) return;
        const auto range = [&](gpu::Buffer buffer, DeviceAddress address) {
            return UserPassRecording::Range{pass.handle(buffer), buffer.offset, buffer.size, address.value};
        };
        const ListedInputs& inputs = bindings.inputs;
        const UserInputTable listed = inputs.read(pass);
        UserPassRecording recording{.commands = commands,
                                    .views = views,
                                    .view_table = range(bindings.views, addresses.views),
                                    .source = range(bindings.source, addresses.source),
                                    .target = range(bindings.target, addresses.target),
                                    .depth = range(bindings.depth, addresses.depth),
                                    .normals = range(inputs.normals, listed.normals),
                                    .motion = range(inputs.motion, listed.motion),
                                    .ids = range(inputs.ids, listed.ids),
                                    .surfaces = range(inputs.surfaces, listed.surfaces),
                                    .chosen_ids = range(inputs.chosen.ids, listed.chosen_ids),
                                    .chosen_depth = range(inputs.chosen.depth, listed.chosen_depth)};
        for (size_t index = 0; index < bindings.buffers.size(); ++index) {
            recording.buffers.push_back(range(bindings.buffers[index].first, addresses.buffers[index]));
        }
        user.record(recording);
    });
}

}  // namespace

const gpu::SharedBuffer& UserBuffers::get(gpu::Device& device, const UserPass::Buffer& wanted) {
    const std::uint64_t bytes = divide_up<std::uint64_t>(std::max<std::uint64_t>(wanted.bytes, 1), 4) * 4;
    gpu::SharedBuffer& buffer = buffers_[wanted.name];
    if (buffer && buffer->size() == bytes) return buffer;
    auto fresh = std::make_shared<gpu::BufferResource>(device, bytes);
    device.timeline().submit(
        [&](VkCommandBuffer commands) { vkCmdFillBuffer(commands, fresh->handle(), 0, bytes, 0); });
    return buffer = std::move(fresh);
}

void UserBuffers::begin_frame(const FrameInfo& frame) {
    if (frame.groups.empty()) return;
    const UserPassList* list = frame.groups[0]->passes;
    std::erase_if(buffers_, [&](const auto& entry) {
        return list == nullptr || std::ranges::none_of(list->passes, [&](const UserPass& pass) {
                   return std::ranges::count(pass.buffers, entry.first, &UserPass::Buffer::name) != 0;
               });
    });
}

std::span<const UserPass> UserPasses::passes() const {
    return group_.passes != nullptr ? group_.passes->passes : std::span<const UserPass>();
}

gpu::Buffer UserPasses::view_table() {
    if (view_table_) return view_table_;
    std::vector<UserView> rows;
    for (uint index = 0; index < views_.count(); ++index) {
        const ViewRow& view = views_.rows[index];
        rows.push_back({.size = view.size,
                        .first_pixel = view.first_pixel,
                        .row_pitch = view.row_pitch,
                        .eye = view.origin_high,
                        .index = group_.members[index],
                        .forward = view.forward,
                        .orthographic = view.orthographic,
                        .plane_corner = view.plane_corner,
                        .plane_right = view.plane_right,
                        .plane_down = view.plane_down});
    }
    return view_table_ = graph_.upload("custom.views", rows);
}

gpu::Buffer UserPasses::run(UserPass::Point point, gpu::Buffer color, const UserInputs& inputs) {
    for (const UserPass& user : passes()) {
        if (user.point != point) continue;
        Bindings bindings{.views = view_table(),
                          .source = color,
                          .depth = user.reads_depth ? inputs.depth : gpu::Buffer{},
                          .packed_color = point == UserPass::Point::ldr,
                          .view_count = views_.count(),
                          .inputs = inputs_of(user, inputs)};
        if (user.spirv) bindings.input_table = list_inputs(graph_, bindings.inputs);
        if (!user.parameters.empty()) bindings.parameters = graph_.upload("custom.parameters", user.parameters);
        for (const UserPass::Buffer& buffer : user.buffers) {
            bindings.buffers.emplace_back(graph_.import(buffers_.get(graph_.device(), buffer)), buffer.access);
        }
        if (color && user.writes_color) {
            // A copy, so that a pass may read its neighbours, and need write only the pixels that it changes.
            color = bindings.target = graph_.create_buffer("custom colour", color.size);
            graph_.copy("custom.copy", bindings.source, bindings.target);
        }
        if (user.spirv) {
            graph_.compute(user.name, graph_.device().pipelines().intern(*user.spirv), views_.pixels(), bindings);
        }
        if (!user.record) continue;
        std::vector<UserPassRecording::Placement> placements;
        for (uint index = 0; index < views_.count(); ++index) {
            const ViewRow& view = views_.rows[index];
            placements.push_back({group_.members[index], view.size, view.first_pixel, view.row_pitch});
        }
        add_recording(graph_, user, bindings, std::move(placements));
    }
    return color;
}

gpu::Image UserPasses::run_on_hdr(const gpu::Image& hdr, const UserInputs& inputs) {
    if (std::ranges::count(passes(), UserPass::Point::hdr, &UserPass::point) == 0) return hdr;
    const gpu::Buffer table = views_.table;
    const gpu::Buffer before = graph_.create_buffer("radiance", views_.atlas_pixels() * sizeof(vec4));
    graph_.compute("custom.unpack", shaders::move_radiance, views_.pixels(), [=](gpu::Pass& pass) {
        return RadianceParameters{pass.read(table), pass.write(before), pass.sample(hdr), false};
    });
    const gpu::Buffer after = run(UserPass::Point::hdr, before, inputs);
    if (after.id == before.id) return hdr;

    const gpu::Image changed = graph_.create_image("hdr", hdr.description);
    const float largest_value = hdr.description.format == VK_FORMAT_R16G16B16A16_SFLOAT ? 65504 : 1e30f;
    graph_.compute("custom.pack", shaders::move_radiance, views_.pixels(), [=](gpu::Pass& pass) {
        return RadianceParameters{pass.read(table), pass.read(after), pass.write(changed), true, largest_value};
    });
    return changed;
}

}  // namespace oriel

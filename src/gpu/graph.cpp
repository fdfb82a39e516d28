// Declaring resources and passes. graph_execute.cpp runs them.
#include "gpu/graph.h"

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "gpu/pipelines.h"

namespace oriel::gpu {
namespace {

constexpr std::uint64_t smallest_buffer_bytes = 256;
constexpr std::uint64_t inline_update_bytes = 65536;  // the most that vkCmdUpdateBuffer takes

ResourceUse use_of(Buffer buffer, Access access) {
    return {buffer.id, buffer.offset, buffer.offset + buffer.size, access};
}

ResourceUse use_of(const Image& image, Access access) {
    return {image.id, image.first_level, image.first_level + image.level_count, access};
}

std::vector<VkBufferImageCopy> packed_levels(const ImageResource& image, std::uint64_t offset) {
    std::vector<VkBufferImageCopy> regions;
    for (uint level = 0; level < image.description().levels; ++level) {
        const VkExtent3D size = regions.emplace_back(image.copy_region(level, offset)).imageExtent;
        offset += sizeof(uint) * size.width * size.height;
    }
    return regions;
}

}  // namespace

DeviceAddress Pass::use(Buffer buffer, Access access) {
    if (!buffer) return {};
    if (declared_ == nullptr) return {graph_.resources_[buffer.id].buffer->address().value + buffer.offset};
    declared_->push_back(use_of(buffer, access));
    return {};
}

const ImageResource* Pass::use(const Image& image, Access access) {
    if (!image) return nullptr;
    if (declared_ == nullptr) return graph_.resources_[image.id].image.get();
    declared_->push_back(use_of(image, access));
    return nullptr;
}

uint Pass::sample(const Image& image) {
    const ImageResource* resource = use(image, Access::read);
    return resource ? resource->sampled_index() : 0;
}

uint Pass::write(const Image& image) {
    const ImageResource* resource = use(image.level(image.first_level), Access::write);
    return resource ? resource->storage_index(image.first_level) : 0;
}

VkBuffer Pass::handle(Buffer buffer) const {
    return buffer && declared_ == nullptr ? graph_.handle(buffer) : VK_NULL_HANDLE;
}

uint Graph::add_resource(const ResourceNeeds& needs, Resource resource) {
    // A resource imported twice must be one resource, or its hazards would go unseen.
    for (uint id = 0; needs.imported && id < resources_.size(); ++id) {
        if (resources_[id].buffer == resource.buffer && resources_[id].image == resource.image) return id;
    }
    resource_needs_.push_back(needs);
    resources_.push_back(std::move(resource));
    return uint(resources_.size() - 1);
}

Buffer Graph::create_buffer(const char* name, std::uint64_t size) {
    return {add_resource({.name = name, .size = std::max(size, smallest_buffer_bytes)}, {}), 0, size};
}

Image Graph::create_image(const char* name, const ImageDescription& description) {
    const auto known = std::ranges::find(image_shapes_, description);
    const auto shape = uint(1 + (known - image_shapes_.begin()));  // 0 is the shape of all buffers
    if (known == image_shapes_.end()) image_shapes_.push_back(description);
    return {add_resource({.name = name, .shape = shape}, {.description = description}), description, 0,
            description.levels};
}

Buffer Graph::import(const SharedBuffer& buffer) {
    return {add_resource({.imported = true}, {.buffer = buffer}), 0, buffer->size()};
}

Image Graph::import(const SharedImage& image) {
    return {add_resource({.imported = true}, {.image = image}), image->description(), 0, image->description().levels};
}

void Graph::add_pass(PassNeeds needs, std::function<void(VkCommandBuffer)> record,
                     const std::optional<Program>& program) {
    pass_needs_.push_back(std::move(needs));
    recordings_.push_back({stage_, std::move(record), program});
}

std::vector<ResourceUse> Graph::declare(const Parameters& parameters) {
    std::vector<ResourceUse> uses;
    uses.reserve(24);
    Pass pass(*this, &uses);
    std::byte unused[max_parameter_bytes];
    parameters.write(pass, unused);
    if (!parameters.fit_push_constants()) parameter_writer_.expect(parameters.size);
    return uses;
}

void Graph::bind_parameters(VkCommandBuffer commands, VkPipelineBindPoint point, const Parameters& parameters) {
    Pass pass(*this, nullptr);
    std::byte bytes[max_parameter_bytes];
    parameters.write(pass, bytes);
    if (parameters.fit_push_constants()) {
        vkCmdPushConstants(commands, device().pipelines().layout(), VK_SHADER_STAGE_ALL, 0, parameters.size, bytes);
    } else {
        parameter_writer_.bind(commands, point, {bytes, parameters.size});
    }
}

void Graph::add_dispatch(std::string name, const Kernel& kernel, const Workload& work, Parameters parameters) {
    PassNeeds needs{.name = name, .stages = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, .uses = declare(parameters)};
    if (const auto* arguments = std::get_if<Buffer>(&work)) {
        needs.stages |= VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT;
        needs.uses.push_back(use_of(*arguments, Access::read));
    }
    auto record = [this, index = recordings_.size(), name = std::move(name), work,
                   parameters = std::move(parameters)](VkCommandBuffer commands) {
        const Pipeline& pipeline = *recordings_[index].pipeline;
        if (parameters.fit_push_constants() ? pipeline.reads_parameter_buffer : pipeline.reads_push_constants) {
            fail("the pass {} has {} bytes of parameters, so its shader must declare them as {}", name, parameters.size,
                 parameters.fit_push_constants() ? "push constants" : "LARGE_PARAMETERS");
        }
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle.get());
        bind_parameters(commands, VK_PIPELINE_BIND_POINT_COMPUTE, parameters);
        ++dispatches_;
        if (const auto* arguments = std::get_if<Buffer>(&work)) {
            vkCmdDispatchIndirect(commands, handle(*arguments), arguments->offset);
            return;
        }
        const auto* threads = std::get_if<Threads>(&work);
        const uvec3 groups = threads ? divide_up(threads->count, pipeline.group_size) : std::get<Groups>(work).count;
        const auto& most = device().adapter().properties.limits.maxComputeWorkGroupCount;
        if (groups.x > most[0] || groups.y > most[1] || groups.z > most[2]) {
            fail_for_size("the pass {} needs {}x{}x{} workgroups, over this device's limit; draw less at once", name,
                          groups.x, groups.y, groups.z);
        }
        vkCmdDispatch(commands, groups.x, groups.y, groups.z);
    };
    add_pass(std::move(needs), std::move(record), kernel);
}

void Graph::add_draw(std::string name, const DrawCall& call, Parameters parameters) {
    PassNeeds needs{.name = std::move(name),
                    .stages = VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
                              VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
                    .uses = declare(parameters)};
    needs.uses.push_back(use_of(call.arguments, Access::read));
    auto record = [this, index = recordings_.size(), call,
                   parameters = std::move(parameters)](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, recordings_[index].pipeline->handle.get());
        bind_parameters(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, parameters);
        ++dispatches_;
        const VkRect2D area{{0, 0}, {call.area.x, call.area.y}};
        const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = area, .layerCount = 1};
        vkCmdBeginRendering(commands, &rendering);
        vkCmdSetViewport(commands, 0, 1, &call.viewport);
        vkCmdSetScissor(commands, 0, 1, &area);
        vkCmdDrawIndirect(commands, handle(call.arguments), call.arguments.offset, 1, 0);
        vkCmdEndRendering(commands);
    };
    add_pass(std::move(needs), std::move(record), call.program);
}

void Graph::custom(std::string name, std::function<void(Pass&, VkCommandBuffer)> record) {
    PassNeeds needs{.name = std::move(name), .stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, .has_effect = true};
    Pass declaring(*this, &needs.uses);
    record(declaring, VK_NULL_HANDLE);
    add_pass(std::move(needs), [this, record = std::move(record)](VkCommandBuffer commands) {
        Pass pass(*this, nullptr);
        record(pass, commands);
        bind_heap(commands);
    });
}

void Graph::fill(std::string name, Buffer target, uint word) {
    add_pass({std::move(name), VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, false, {use_of(target, Access::write)}},
             [this, target, word](VkCommandBuffer commands) {
                 vkCmdFillBuffer(commands, handle(target), target.offset, target.size, word);
             });
}

void Graph::upload(std::string name, Buffer target, std::shared_ptr<const std::vector<std::byte>> bytes) {
    add_pass({std::move(name), VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, false, {use_of(target, Access::write)}},
             [this, target, bytes = std::move(bytes)](VkCommandBuffer commands) {
                 for (std::uint64_t done = 0; done < bytes->size(); done += inline_update_bytes) {
                     vkCmdUpdateBuffer(commands, handle(target), target.offset + done,
                                       std::min(inline_update_bytes, bytes->size() - done), bytes->data() + done);
                 }
             });
}

Graph::Staged Graph::stage(std::uint64_t size) {
    // In powers of two, so that the pool can lend the same memory though the size wavers from frame to frame.
    const SharedBuffer memory = pool_.buffer(std::bit_ceil(std::max(size, smallest_buffer_bytes)), Memory::upload);
    host_memory_.push_back(memory);
    return {import(memory).slice(0, size), memory->mapped().first(size)};
}

void Graph::copy(std::string name, Buffer source, Buffer target) {
    add_pass({std::move(name),
              VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
              false,
              {use_of(source, Access::read), use_of(target, Access::write)}},
             [this, source, target](VkCommandBuffer commands) {
                 const VkBufferCopy region{source.offset, target.offset, source.size};
                 vkCmdCopyBuffer(commands, handle(source), handle(target), 1, &region);
             });
}

void Graph::copy(std::string name, const Image& source, Buffer target) {
    add_pass({std::move(name),
              VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
              false,
              {use_of(source, Access::read), use_of(target, Access::write)}},
             [this, source, target](VkCommandBuffer commands) {
                 const ImageResource& image = *resources_[source.id].image;
                 const std::vector<VkBufferImageCopy> regions = packed_levels(image, target.offset);
                 vkCmdCopyImageToBuffer(commands, image.handle(), VK_IMAGE_LAYOUT_GENERAL, handle(target),
                                        uint(regions.size()), regions.data());
             });
}

void Graph::copy(std::string name, Buffer source, const Image& target) {
    add_pass({std::move(name),
              VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
              false,
              {use_of(source, Access::read), use_of(target, Access::write)}},
             [this, source, target](VkCommandBuffer commands) {
                 const ImageResource& image = *resources_[target.id].image;
                 const std::vector<VkBufferImageCopy> regions = packed_levels(image, source.offset);
                 vkCmdCopyBufferToImage(commands, handle(source), image.handle(), VK_IMAGE_LAYOUT_GENERAL,
                                        uint(regions.size()), regions.data());
             });
}

Download Graph::download(std::string name, Buffer source) {
    const SharedBuffer target = pool_.buffer(std::max(source.size, smallest_buffer_bytes), Memory::download);
    host_memory_.push_back(target);
    add_pass({std::move(name), VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, true, {use_of(source, Access::read)}},
             [this, source, buffer = target->handle()](VkCommandBuffer commands) {
                 const VkBufferCopy region{source.offset, 0, source.size};
                 vkCmdCopyBuffer(commands, handle(source), buffer, 1, &region);
             });
    return {target, source.size};
}

}  // namespace oriel::gpu

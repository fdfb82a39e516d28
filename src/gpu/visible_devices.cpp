#include "gpu/visible_devices.h"

#include <strings.h>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace oriel::gpu {
namespace {

/// One card, which several drivers may offer.
using Card = std::vector<DeviceInfo*>;

/// In the order of the bus, by which the compute APIs number equal cards.
std::vector<Card> cards_of(std::span<DeviceInfo* const> devices, std::uint32_t vendor) {
    std::vector<DeviceInfo*> own;
    std::ranges::copy_if(devices, std::back_inserter(own),
                         [&](const DeviceInfo* device) { return device->vendor_id == vendor && !device->is_cpu; });
    std::ranges::stable_sort(own, {}, &DeviceInfo::pci_address);
    std::vector<Card> cards;
    for (DeviceInfo* device : own) {
        const bool is_same =
            !cards.empty() && device->pci_address != 0 && cards.back().front()->pci_address == device->pci_address;
        (is_same ? cards.back() : cards.emplace_back()).push_back(device);
    }
    return cards;
}

/// An entry is an index, or "GPU-" and the start of a UUID.
const Card* find_card(const std::vector<Card>& cards, const std::string& entry) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(entry.data(), entry.data() + entry.size(), index);
    if (error == std::errc() && end == entry.data() + entry.size())
        return index < cards.size() ? &cards[index] : nullptr;
    const auto found = std::ranges::find_if(cards, [&](const Card& card) {
        return entry.size() > 4 && strncasecmp(("GPU-" + card.front()->uuid).c_str(), entry.c_str(), entry.size()) == 0;
    });
    return found == cards.end() ? nullptr : &*found;
}

/// As in CUDA, the list ends before the first entry that names no card.
void keep_listed(std::vector<Card>& cards, const char* name, const std::string& list) {
    std::vector<Card> kept;
    std::istringstream entries(list);
    for (std::string entry; std::getline(entries >> std::ws, entry, ',');) {
        const Card* card = find_card(cards, entry.substr(0, entry.find(' ')));
        if (card == nullptr) break;
        kept.push_back(*card);
    }
    for (const Card& card : cards) {
        const auto place = std::uint32_t(std::ranges::find(kept, card) - kept.begin());
        for (DeviceInfo* device : card) {
            device->visible_place = place;
            if (place == kept.size()) device->hidden_by = name;
        }
    }
    cards = std::move(kept);
}

/// CUDA numbers unequal cards by their speed, and only it knows the instances of a partitioned one.
std::string cuda_list(const std::vector<Card>& cards, const std::string& given) {
    const auto differs = [&](const Card& card) { return card.front()->name != cards.front().front()->name; };
    if (std::ranges::none_of(cards, differs) && given.find("MIG-") == std::string::npos) return given;
    const std::optional<std::vector<std::string>> uuids = cuda_uuids();
    if (!uuids || !cuda_failure().empty()) return given;
    std::string list;
    for (const std::string& uuid : *uuids) list += "GPU-" + uuid + ',';
    return list;
}

}  // namespace

void apply_visibility(std::span<DeviceInfo* const> devices, const VariableReader& variable) {
    constexpr const char* cuda = "CUDA_VISIBLE_DEVICES";
    std::vector<Card> cards = cards_of(devices, nvidia_vendor_id);
    const bool has_nvidia = !cards.empty();
    if (const char* list = variable(cuda); list && has_nvidia) keep_listed(cards, cuda, cuda_list(cards, list));

    // HIP numbers those that ROCr leaves, and takes CUDA's variable in place of its own.
    cards = cards_of(devices, amd_vendor_id);
    const char* hip = variable("HIP_VISIBLE_DEVICES") || has_nvidia ? "HIP_VISIBLE_DEVICES" : cuda;
    for (const char* name : {"ROCR_VISIBLE_DEVICES", hip}) {
        if (const char* list = variable(name)) keep_listed(cards, name, list);
    }
}

}  // namespace oriel::gpu

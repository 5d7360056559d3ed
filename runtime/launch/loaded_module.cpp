#include "runtime/launch/loaded_module.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "translator/interface/format_error.h"

namespace cocl {

ModuleIndex& LoadedModule::content() {
  if (!content_) {
    const std::vector<Variable>& variables = content_.emplace(container()).variables();
    for (size_t i = 0; i < variables.size(); ++i) variables_.emplace(variables[i].name, i);
  }
  return *content_;
}

const KernelInfo* LoadedModule::findKernel(std::string_view name) {
  if (const auto found = kernels_.find(name); found != kernels_.end()) return &found->second;
  std::optional<KernelInfo> info = content().kernel(name);
  return info ? &kernels_.emplace(name, std::move(*info)).first->second : nullptr;
}

std::optional<size_t> LoadedModule::findVariable(std::string_view name) {
  content();
  const auto found = variables_.find(name);
  if (found == variables_.end()) return std::nullopt;
  return found->second;
}

size_t LoadedModule::targetOf(const Relocation& relocation, const Variable& holder) {
  const std::optional<size_t> target = findVariable(relocation.target);
  if (!target || relocation.offset > holder.size ||
      holder.size - relocation.offset < sizeof(uint64_t)) {
    throw FormatError("the device code is damaged: a bad address in " + holder.name);
  }
  return *target;
}

std::vector<uint8_t> LoadedModule::firstBytesOf(const Variable& variable,
                                                const std::vector<uint64_t>& addresses) {
  std::vector<uint8_t> bytes = variable.initialBytes;
  for (const Relocation& relocation : variable.relocations) {
    const uint64_t address = addresses[targetOf(relocation, variable)] + relocation.addend;
    bytes.resize(std::max<size_t>(bytes.size(), relocation.offset + sizeof address));
    std::memcpy(bytes.data() + relocation.offset, &address, sizeof address);
  }
  return bytes;
}

const std::vector<uint64_t>& LoadedModule::addressesOn(Device& device, AddressSpace& memory) {
  if (const auto found = addresses_.find(&device); found != addresses_.end()) return found->second;
  const std::vector<Variable>& variables = content().variables();
  std::vector<uint64_t>& addresses = addresses_[&device] = managedAddresses(memory);
  try {
    for (size_t i = 0; i < variables.size(); ++i) {
      if (managedAddresses_[i] != 0) continue;
      const uint64_t size = std::max<uint64_t>(variables[i].size, 1);
      addresses[i] =
          memory.allocate(device, MemoryKind::Variable, size, 0, variables[i].alignment).address;
    }
    for (size_t i = 0; i < variables.size(); ++i) {
      if (managedAddresses_[i] == 0)
        memory.find(addresses[i])->initialize(firstBytesOf(variables[i], addresses));
    }
  } catch (...) {
    freeVariablesOn(device, memory);
    throw;
  }
  return addresses;
}

void LoadedModule::freeVariablesOn(const Device& device, AddressSpace& memory) {
  const auto node = addresses_.extract(&device);
  for (size_t i = 0; node && i < node.mapped().size(); ++i) {
    if (node.mapped()[i] != managedAddresses_[i]) memory.free(node.mapped()[i]);
  }
}

// What a variable starts by pointing to joins it, since a device's own has no address yet.
void LoadedModule::placeManaged(size_t index, AddressSpace& memory) {
  if (managedAddresses_[index] != 0) return;
  const Variable& placed = variable(index);
  const uint64_t address =
      memory.allocateManagedVariable(std::max<uint64_t>(placed.size, 1), placed.alignment).address;
  managedAddresses_[index] = managedAllocations_.emplace_back(address);
  for (const Relocation& relocation : placed.relocations)
    placeManaged(targetOf(relocation, placed), memory);
  const std::vector<uint8_t> bytes = firstBytesOf(placed, managedAddresses_);
  std::memset(pointerTo(address), 0, placed.size);
  std::copy_n(bytes.begin(), std::min<uint64_t>(bytes.size(), placed.size), pointerTo(address));
}

std::vector<uint64_t>& LoadedModule::managedAddresses(AddressSpace& memory) {
  managedAddresses_.resize(content().variables().size());
  for (size_t i = 0; i < managedAddresses_.size(); ++i) {
    if (variable(i).isManaged) placeManaged(i, memory);
  }
  return managedAddresses_;
}

void LoadedModule::freeManagedVariables(AddressSpace& memory) {
  for (const uint64_t address : std::exchange(managedAllocations_, {})) memory.free(address);
}

}  // namespace cocl

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/device/device.h"
#include "runtime/memory/address_space.h"
#include "translator/interface/framing.h"
#include "translator/interface/module_index.h"

namespace cocl {

// The device side of one .cu file. It is decoded at first use, so registering it costs nothing.
class LoadedModule {
 public:
  explicit LoadedModule(const void* start) : start_(start) {}

  std::string_view container() const { return containerAt(start_); }

  // Null if there is none of that name.
  const KernelInfo* findKernel(std::string_view name);
  std::optional<size_t> findVariable(std::string_view name);
  const Variable& variable(size_t index) { return content().variables().at(index); }

  // The addresses of the variables on `device`. The first call allocates and initialises them.
  const std::vector<uint64_t>& addressesOn(Device& device, AddressSpace& memory);

  void freeVariablesOn(const Device& device, AddressSpace& memory);

  // The same for those that the host and all devices share. Any other variable's address is 0.
  std::vector<uint64_t>& managedAddresses(AddressSpace& memory);
  void freeManagedVariables(AddressSpace& memory);

 private:
  ModuleIndex& content();
  size_t targetOf(const Relocation& relocation, const Variable& holder);
  std::vector<uint8_t> firstBytesOf(const Variable& variable,
                                    const std::vector<uint64_t>& addresses);
  void placeManaged(size_t index, AddressSpace& memory);

  const void* start_;
  std::optional<ModuleIndex> content_;
  std::map<std::string, KernelInfo, std::less<>> kernels_;  // Those that have been asked for.
  std::unordered_map<std::string_view, size_t> variables_;
  std::map<const Device*, std::vector<uint64_t>> addresses_;
  std::vector<uint64_t> managedAddresses_;
  std::vector<uint64_t> managedAllocations_;
};

}  // namespace cocl

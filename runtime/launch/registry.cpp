#include "runtime/launch/registry.h"

#include <algorithm>
#include <string>

namespace cocl {

LoadedModule& Registry::addModule(const void* container) {
  return *modules_.emplace_back(std::make_unique<LoadedModule>(container));
}

void Registry::addKernel(LoadedModule& module, const void* hostAddress, const char* name) {
  kernels_.announced.push_back({hostAddress, &module, name});
}

void Registry::addVariable(LoadedModule& module, const void* hostAddress, const char* name) {
  variables_.announced.push_back({hostAddress, &module, name});
}

void Registry::addManagedVariable(LoadedModule& module, void*& pointer, const char* name) {
  const std::optional<size_t> index = module.findVariable(name);
  if (!index || !module.variable(*index).isManaged) {
    throw Error(cudaErrorInvalidSymbol,
                std::string("the device code has no __managed__ variable ") + name +
                    "; is it left out when __CUDA_ARCH__ is defined?");
  }
  // The linker gives an instance of a template one pointer, however many modules have it.
  uint64_t& address = module.managedAddresses(memory_)[*index];
  if (pointer == nullptr) pointer = pointerTo(address);
  address = addressOf(pointer);
  addVariable(module, pointer, name);
}

void Registry::removeModule(LoadedModule& module) {
  module.freeManagedVariables(memory_);
  std::erase_if(made_,
                [&](const auto& item) { return kernels_.used.at(item.first).module == &module; });
  for (Table* table : {&kernels_, &variables_}) {
    std::erase_if(table->announced, [&](const Entry& entry) { return entry.module == &module; });
    std::erase_if(table->used, [&](const auto& item) { return item.second.module == &module; });
  }
  std::erase_if(modules_, [&](const auto& candidate) { return candidate.get() == &module; });
}

const Registry::Entry& Registry::Table::find(const void* hostAddress, cudaError_t ifAbsent) {
  if (const auto known = used.find(hostAddress); known != used.end()) return known->second;
  const auto found = std::ranges::find(announced, hostAddress, &Entry::hostAddress);
  if (found == announced.end()) {
    // Programs that check no errors would otherwise go on in silence.
    throw Error(ifAbsent, "a call names a kernel or a device variable that no loaded code has");
  }
  return used[hostAddress] = *found;
}

Kernel& Registry::kernel(const void* hostAddress) {
  if (const auto made = made_.find(hostAddress); made != made_.end()) return made->second;
  const Entry& entry = kernels_.find(hostAddress, cudaErrorInvalidDeviceFunction);
  const KernelInfo* info = entry.module->findKernel(entry.name);
  if (info == nullptr) {
    throw Error(cudaErrorInvalidDeviceFunction,
                std::string("the device code has no kernel ") + entry.name +
                    "; is it left out when __CUDA_ARCH__ is defined?");
  }
  return made_.try_emplace(hostAddress, *entry.module, *info, memory_, builder_).first->second;
}

Registry::Symbol Registry::symbol(const void* hostAddress, Device& device) {
  const Entry& entry = variables_.find(hostAddress, cudaErrorInvalidSymbol);
  const std::optional<size_t> index = entry.module->findVariable(entry.name);
  if (!index) throw Error(cudaErrorInvalidSymbol);
  return {entry.module->addressesOn(device, memory_)[*index], entry.module->variable(*index).size};
}

void Registry::reset(const Device& device) {
  for (const auto& module : modules_) module->freeVariablesOn(device, memory_);
  for (auto& [address, kernel] : made_) kernel.optionsOn(device) = {};
}

}  // namespace cocl

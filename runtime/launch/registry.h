// The modules, kernels and variables that a program's start-up code announces. A program names a
// kernel or a variable by the address of its stand-in on the host.
#pragma once

#include <deque>
#include <memory>
#include <unordered_map>
#include <vector>

#include "runtime/launch/kernel.h"
#include "runtime/launch/loaded_module.h"

namespace cocl {

class Registry {
 public:
  struct Symbol {
    uint64_t address;
    uint64_t size;
  };

  Registry(AddressSpace& memory, Builder& builder) : memory_(memory), builder_(builder) {}

  // The container and the names must last until the module is removed.
  LoadedModule& addModule(const void* container);
  void addKernel(LoadedModule& module, const void* hostAddress, const char* name);
  void addVariable(LoadedModule& module, const void* hostAddress, const char* name);
  // Sets `pointer`, through which host code reaches the variable.
  void addManagedVariable(LoadedModule& module, void*& pointer, const char* name);
  // None of its kernels may be waiting in a stream, and the devices' variables must be freed.
  void removeModule(LoadedModule& module);

  Kernel& kernel(const void* hostAddress);
  Symbol symbol(const void* hostAddress, Device& device);

  // Returns variables and kernel options to their first state.
  void reset(const Device& device);

 private:
  struct Entry {
    const void* hostAddress;
    LoadedModule* module;
    const char* name;
  };
  // A run uses few of a large program's kernels, so announcing one only adds it to a list.
  struct Table {
    // An instance of a template has one host address, however many modules have it. The first
    // counts.
    const Entry& find(const void* hostAddress, cudaError_t ifAbsent);

    std::deque<Entry> announced;
    std::unordered_map<const void*, Entry> used;
  };

  AddressSpace& memory_;
  Builder& builder_;
  std::vector<std::unique_ptr<LoadedModule>> modules_;
  Table kernels_;
  Table variables_;
  std::unordered_map<const void*, Kernel> made_;
};

}  // namespace cocl

// What a module container holds. framing.h has the bytes around it.
//
// Users keep these in objects and executables, so every released version must stay readable.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cocl {

// The section with which host_defines.h marks a __managed__ variable.
inline constexpr char kManagedSection[] = "cocl,managed";

// The eight bytes at `offset` start as the device address of variable `target`, plus `addend`.
struct Relocation {
  uint64_t offset = 0;
  std::string target;
  int64_t addend = 0;
};

// A __device__ or __constant__ variable, or data that the compiler made (a string, a table).
struct Variable {
  std::string name;  // As passed to __cudaRegisterVar, for those that the host can name.
  uint64_t size = 0;
  uint64_t alignment = 1;
  std::vector<uint8_t> initialBytes;  // Whatever lies past these starts as zero.
  std::vector<Relocation> relocations;
  bool isManaged = false;
};

struct KernelInfo {
  std::string name;         // Mangled, as passed to __cudaRegisterFunction.
  std::string displayName;  // Demangled.
  std::vector<uint32_t> argumentSizes;
  std::vector<uint32_t> argumentOffsets = {};  // When they are packed for cuLaunchKernel.
  uint64_t staticSharedBytes = 0;
  uint32_t maxThreadsPerBlock = 0;  // From __launch_bounds__; 0 without one.
  bool synchronisesGrid = false;    // All its blocks must then run at the same time.
  uint32_t architecture = 70;       // A tenth of the __CUDA_ARCH__ that it was compiled with.
  uint32_t position = 0;            // Among its file's kernels.
};

struct Module {
  std::vector<KernelInfo> kernels;
  std::vector<Variable> variables;
  std::vector<uint8_t> bitcode;
};

// A container of one part.
std::string encodeModule(const Module& module);

// The functions below throw FormatError.

// The kernels of all the parts in their file's order, and the variables. It has no bitcode.
Module decodeModule(std::string_view container);

// The bitcode of the part that has `kernel`.
std::string_view bitcodeFor(std::string_view container, std::string_view kernel);

}  // namespace cocl

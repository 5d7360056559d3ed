// How to launch a translated kernel: what each OpenCL parameter holds, and what the code relies on.
//
// The plan is a comment at the end of the OpenCL C, so a kernel file that someone has edited and
// kept still says how to call it. Every released version of that comment must stay readable.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cocl {

// Two variables belong to no module. The runtime makes each once for a device, as an ordinary
// allocation, when a plan first names it. Kernels that use them must not run at the same time.
//
// The workspace has at least LaunchPlan::workspaceBytes, and is all zero when it is made or grown.
constexpr std::string_view kWorkspaceVariable = "cocl.workspace";
// The heap serves malloc in kernels. It has the size of cudaLimitMallocHeapSize, which its first
// eight bytes hold; the rest starts as zero.
constexpr std::string_view kHeapVariable = "cocl.heap";

// Where a parameter's bytes come from: part of a CUDA argument, or the address of a variable.
struct Source {
  uint32_t argument = 0;
  uint32_t offset = 0;
  uint32_t size = 0;
  std::string variable = {};  // If not empty, the source is this variable's 8-byte device address.

  auto operator<=>(const Source&) const = default;
};

struct Parameter {
  enum class Kind : uint8_t {
    // The source's bytes.
    Value,
    // The source is a pointer. Buffer is the slab that it points into or next to, and Offset
    // (ulong, modulo 2^64) its distance from that slab's start. A null or host pointer gets any
    // valid buffer.
    Buffer,
    Offset,
    // Slab number `index`, counting all slabs in order of address. SlabAddress (ulong) is its first
    // byte's address. Addresses from SlabFloor (ulong) up to the next slab's floor belong to it.
    // Past the last slab: any valid buffer, and a floor of 2^64 - 1.
    SlabBuffer,
    SlabAddress,
    SlabFloor,
    // Local memory of the launch's dynamic shared size, and at least one byte.
    DynamicShared,
    // The device log: see device_log.h.
    Log,
    // A read-only buffer of LaunchPlan::packedBytes that holds LaunchPlan::packed.
    Packed,
    // The table of allocations, and room to report a bad access: see memory_check.h.
    Checks,
  };

  Kind kind = Kind::Value;
  Source source = {};    // For Value, Buffer and Offset.
  uint32_t index = 0;    // For the slab kinds.
  bool written = false;  // For Buffer: whether the kernel may write through it.
  // For Buffer, and only to help people debug: the pointer's name in the source, and the type of
  // its elements if that is certain, as in runtime/debug/elements.h.
  std::string name = {};
  std::string element = {};

  bool operator==(const Parameter&) const = default;
};

// A value that did not fit the device's parameter space and travels in the Packed buffer.
struct PackedValue {
  uint32_t at = 0;  // In bytes.
  Source source;

  bool operator==(const PackedValue&) const = default;
};

// A load, store or atomic operation that is checked under COCL_CHECK=memory.
struct CheckedAccess {
  std::string place;   // file:line
  std::string action;  // "read", "write" or "atomic update"
  uint32_t bytes = 0;
  uint32_t alignment = 1;
  std::string space = {};  // "shared" or "private" if it can only be meant for one such array.
  std::string name = {};   // Of that array, or of the pointer argument or variable, if it is known.

  bool operator==(const CheckedAccess&) const = default;
};

struct LaunchPlan {
  std::string kernel;  // The CUDA kernel's mangled name.
  std::string entry;   // The OpenCL kernel's name.
  std::string buildOptions;
  std::vector<Parameter> parameters;
  std::vector<PackedValue> packed;
  std::vector<CheckedAccess> checked;
  uint32_t packedBytes = 0;
  uint64_t workspaceBytes = 0;
  bool emulatesDoubles =
      false;  // It does their arithmetic in software, which the user should know.

  // One work-group of this shape runs each block. All zero: the block's own shape.
  std::array<uint32_t, 3> workGroup = {0, 0, 0};

  // The LaunchFacts that the code relies on.
  std::array<uint32_t, 3> block = {0, 0, 0};  // All zero: any shape.
  bool needsKnownBlock = false;  // Code for any shape would be wrong, so do not run it.
  bool needsDistinctBuffers = false;
  bool needsSmallGrid = false;
  uint32_t slabs = 0;  // 0: it takes no slabs, so any number may exist.
  // A launch may have less dynamic shared memory than this. 0: the kernel uses none, so any.
  uint64_t dynamicSharedBelow = 0;

  bool hasOneWorkItem() const { return workGroup == std::array<uint32_t, 3>{1, 1, 1}; }

  bool operator==(const LaunchPlan&) const = default;
};

// The comment that goes at the end of the OpenCL C.
std::string planComment(const LaunchPlan& plan);

// The plan in `source`, if it has one. Throws FormatError.
std::optional<LaunchPlan> findPlan(std::string_view source);

}  // namespace cocl

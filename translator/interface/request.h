// What the runtime asks of cocl-translate.
//
// The child reads encodeRequest(), a newline and the kernel's part of the module container from its
// standard input. It writes OpenCL C, which ends with its launch plan, to its standard output, and
// exits with 0. Its standard error is for the user. It exits with kExitRefused when the kernel
// cannot run on this profile; any other status is a fault of cocl's.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "translator/interface/profile.h"

namespace cocl {

constexpr int kExitRefused = 2;

// What is known of a launch. A kernel is first translated with its block shape and the defaults
// below. Its LaunchPlan says which of those the code relies on, and a launch that breaks one has
// the kernel translated again with that fact changed.
struct LaunchFacts {
  std::array<uint32_t, 3> block = {0, 0, 0};  // All zero: the code must take any shape.
  // No buffer that the kernel writes lies in the same allocation as another of its buffers.
  bool distinctBuffers = true;
  // gridDim * blockDim is below 2^31 in each dimension.
  bool smallGrid = true;
  // At most this many slabs exist.
  uint32_t slabs = 2;
  // The code must take launches with up to this much dynamic shared memory.
  uint32_t dynamicSharedBytes = 0;

  auto operator<=>(const LaunchFacts&) const = default;
};

enum class Product : uint8_t {
  OpenCl,
  // The kernel's LLVM IR as the container has it, for COCL_DUMP_BYTECODE.
  Ir,
  // Three lines that tell whether a dumped file is still of this kernel: the name of its source
  // file, a hash of its arguments' types, and a hash of its IR.
  Fingerprint,
};

struct Request {
  std::string kernel;  // Mangled.
  Profile profile;
  LaunchFacts facts;
  Product product = Product::OpenCl;
};

// One line of JSON. Equal requests give equal text, so it can be part of a cache key.
std::string encodeRequest(const Request& request);

// Throws FormatError.
Request decodeRequest(std::string_view text);

}  // namespace cocl

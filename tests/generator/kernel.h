#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace cocl::generator {

struct Kernel {
  std::array<unsigned, 3> block;
  std::string body;  // With its braces. harness.h describes the parameters.
  bool hasWarpFunctions;
};

// A random kernel whose result CUDA defines. With `synchronises`, it may have barriers and warp
// functions.
Kernel generateKernel(uint64_t seed, bool synchronises);

}  // namespace cocl::generator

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

struct Style {
  bool synchronises;  // It may have barriers and warp functions.
  bool byFlow;        // Its trip counts and named conditions depend only on the way a thread took.
};

// A random kernel whose result CUDA defines.
Kernel generateKernel(uint64_t seed, Style style);

}  // namespace cocl::generator

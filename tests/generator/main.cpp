// cocl-generate: writes a CUDA program of random kernels, which checks each against the same text
// run on the host. See docs/testing.md.

#include <charconv>
#include <fstream>
#include <iostream>
#include <optional>
#include <vector>

#include "tests/generator/kernel.h"
#include "tests/generator/random.h"

namespace cocl::generator {
namespace {

constexpr std::string_view kUsage =
    "Usage: cocl-generate [OPTION]... FIRST_SEED COUNT FILE.cu\n"
    "  --no-sync  leave out barriers and warp functions\n"
    "  --flow     set trip counts and conditions by the way that a thread takes\n"
    "  --roles    part the threads between two copies of each kernel\n";

constexpr std::string_view kProgram = R"(// Written by cocl-generate.
#include "harness.h"

__device__ u32 deviceCells[kBlocks * kMostThreads];
__constant__ u32 constants[] = {CONSTANTS};

$0
#ifndef __CUDA_ARCH__
#include "reference.h"

// Blocks run one after another on the host, so they can all use one copy.
#undef __shared__
#define __shared__ static
#pragma clang optimize off
namespace reference {

$1
}  // namespace reference

int main() {
$2  return failures == 0 ? pass() : 1;
}
#endif
)";

constexpr std::string_view kParameters =
    "const u32* in, const u32* same, u32* out, Totals* totals, u32 key, Bundle bundle";

// $0 is the seed, $1 the parameters, $2 the body, and $3 how many neighbours share a role.
constexpr std::string_view kKernelWithRoles = R"(__device__ void role_$0($1) $2
__global__ void kernel_$0($1) {
  const u32 tid = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  if (tid / $3 % 3 == 1) {
    role_$0(in, same, out, totals, key, bundle);
  } else {
    role_$0(in, same, out, totals, key, bundle);
  }
}
)";

std::string program(uint64_t firstSeed, uint64_t count, Style style, bool hasRoles) {
  std::string kernels;
  std::string references;
  std::string checks;
  for (uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
    const Kernel kernel = generateKernel(seed, style);
    const std::string name = std::to_string(seed);
    const std::string parameters(kParameters);
    const std::string function = fill("void kernel_$0($1) $2", {name, parameters, kernel.body});
    kernels += hasRoles ? fill(kKernelWithRoles, {name, parameters, kernel.body,
                                                  kernel.hasWarpFunctions ? "32" : "1"})
                        : "__global__ " + function + "\n";
    references += function + "\n";
    checks += fill("  check({$0, dim3($1, $2, $3), kernel_$0, R\"($4)\"}, reference::kernel_$0);\n",
                   {name, std::to_string(kernel.block[0]), std::to_string(kernel.block[1]),
                    std::to_string(kernel.block[2]), function});
  }
  return fill(kProgram, {kernels, references, checks});
}

std::optional<uint64_t> parseNumber(std::string_view text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

int run(std::vector<std::string> arguments) {
  const Style style = {.synchronises = std::erase(arguments, "--no-sync") == 0,
                       .byFlow = std::erase(arguments, "--flow") != 0};
  const bool hasRoles = std::erase(arguments, "--roles") != 0;
  const auto seed = arguments.size() == 3 ? parseNumber(arguments[0]) : std::nullopt;
  const auto count = seed ? parseNumber(arguments[1]) : std::nullopt;
  if (!count) {
    std::cerr << kUsage;
    return 2;
  }
  std::ofstream file(arguments[2]);
  if (file << program(*seed, *count, style, hasRoles) << std::flush) return 0;
  std::cerr << "cocl-generate: cannot write " << arguments[2] << "\n";
  return 1;
}

}  // namespace
}  // namespace cocl::generator

int main(int argc, char** argv) { return cocl::generator::run({argv + 1, argv + argc}); }

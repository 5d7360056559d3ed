// A launch reads only its own part of a container that has several.
#include <gtest/gtest.h>

#include "translator/interface/format_error.h"
#include "translator/interface/framing.h"
#include "translator/interface/module_index.h"

namespace cocl {
namespace {

constexpr size_t kParts = 80;
constexpr uint32_t kKernels = 10'000;

std::string nameOf(uint32_t kernel) { return "k" + std::to_string(kernel); }

// A kernel's one argument has its number as its size, and a part's bitcode is its number.
std::string largeBundle() {
  std::vector<Module> modules(kParts);
  modules.front().variables = {{"table", 16, 4, {}, {}}};
  for (uint32_t i = 0; i < kKernels; ++i)
    modules[partNumberOf(nameOf(i), kParts)].kernels.push_back({nameOf(i), "", {i}});
  std::vector<std::string> parts;
  for (Module& module : modules) {
    module.bitcode = {static_cast<uint8_t>(parts.size())};
    parts.push_back(encodeModule(module));
  }
  return encodeBundle(parts);
}

TEST(Bundle, HasEveryKernel) {
  const std::string bundle = largeBundle();
  EXPECT_EQ(containerAt(bundle.data()).size(), bundle.size());
  EXPECT_EQ(decodeModule(bundle).kernels.size(), kKernels);
  ModuleIndex index(bundle);
  for (uint32_t i = 0; i < kKernels; i += 7)
    EXPECT_EQ(index.kernel(nameOf(i)).value_or(KernelInfo()).argumentSizes, std::vector{i});
  EXPECT_FALSE(index.kernel(nameOf(kKernels)));
}

TEST(Bundle, AKernelNeedsOnlyItsPartAndTheFirst) {
  std::string bundle = largeBundle();
  const std::vector<std::string_view> parts = partsOf(bundle);
  const size_t own = partNumberOf("k1", kParts);
  for (size_t i = 1; i < kParts; ++i) {
    if (i != own)
      std::fill_n(bundle.begin() + (parts[i].data() - bundle.data()), parts[i].size(), 0);
  }
  ModuleIndex index(bundle);
  EXPECT_EQ(index.variables().at(0).name, "table");
  EXPECT_TRUE(index.kernel("k1"));
  EXPECT_EQ(bitcodeFor(bundle, "k1"), std::string(1, static_cast<char>(own)));
  EXPECT_THROW(index.kernel("k2"), FormatError);
  EXPECT_THROW(decodeModule(bundle), FormatError);
}

TEST(Bundle, ADamagedListOfPartsIsRefused) {
  const std::string bundle = encodeBundle({encodeModule({}), encodeModule({})});
  const size_t partsAt = partsOf(bundle).front().data() - bundle.data();
  for (size_t at = partsAt - 3 * sizeof(uint64_t); at < partsAt; ++at) {
    std::string damaged = bundle;
    damaged[at] ^= 1;
    EXPECT_THROW(partsOf(damaged), FormatError) << at;
  }
  for (size_t size = 0; size < bundle.size(); ++size)
    EXPECT_THROW(partsOf(bundle.substr(0, size)), FormatError) << size;
  EXPECT_THROW(decodeModule(encodeBundle({bundle, bundle})), FormatError);
}

}  // namespace
}  // namespace cocl

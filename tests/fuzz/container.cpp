// A module container, as bytes or as text. Its checksum would stop almost every change, so each
// input is also tried with that mended.

#include "tests/fuzz/target.h"
#include "translator/interface/format_error.h"
#include "translator/interface/hash.h"
#include "translator/interface/module_index.h"
#include "translator/interface/module_text.h"

namespace cocl::fuzz {
namespace {

constexpr size_t kHashAt = 24;
constexpr size_t kBodyAt = 56;

// The runtime and the translator each read a part, and the driver reads the whole.
bool decodes(std::string_view container) {
  try {
    const std::string_view bitcode = bitcodeFor(container, "k");
    require(bitcode.end() <= container.end(), "the bitcode lies in its container");
    ModuleIndex(container).kernel("k");
    const std::string encoded = encodeModule(decodeModule(container));
    require(encodeModule(decodeModule(encoded)) == encoded, "a module survives a round trip");
    return true;
  } catch (const FormatError&) {
    return false;
  }
}

}  // namespace

bool accepts(std::string_view input) {
  std::string container(input);
  try {
    container = decodeModuleText(container.c_str()).value_or(container);
  } catch (const FormatError&) {
    return false;
  }
  if (decodes(container)) return true;
  if (container.size() <= kBodyAt) return false;
  const size_t bundleBody = 8 * (1 + size_t{static_cast<uint8_t>(container[kBodyAt])});
  for (const size_t size : {std::string::npos, bundleBody}) {
    const std::string hash = hashText(container.substr(kBodyAt, size));
    decodes(container.replace(kHashAt, hash.size(), hash));
  }
  return false;
}

}  // namespace cocl::fuzz

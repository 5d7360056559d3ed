#include "translator/interface/cbor.h"

#include "translator/interface/damage.h"

namespace cocl::cbor {
namespace {

// The major types of RFC 8949 that hold more than a number.
constexpr unsigned kBytes = 2;
constexpr unsigned kText = 3;
constexpr unsigned kArray = 4;
constexpr unsigned kMap = 5;
constexpr unsigned kTag = 6;

// From this up, a head's low bits say that its number follows in 1, 2, 4 or 8 bytes.
constexpr unsigned kFirstWidth = 24;

}  // namespace

std::string_view Reader::take(uint64_t size) {
  requireSound(size <= rest_.size());
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

Reader::Head Reader::head() {
  const unsigned first = static_cast<uint8_t>(take(1)[0]);
  Head result = {first >> 5, first & 31};
  if (result.number < kFirstWidth) return result;
  const uint64_t power = result.number - kFirstWidth;
  requireSound(power <= 3);  // cocl writes no item of indefinite length.
  result.number = 0;
  for (const char digit : take(uint64_t{1} << power))
    result.number = result.number << 8 | static_cast<uint8_t>(digit);
  return result;
}

uint64_t Reader::enterArray() {
  const auto [type, count] = head();
  requireSound(type == kArray && count <= rest_.size());
  return count;
}

std::string_view Reader::item() {
  const std::string_view start = rest_;
  for (uint64_t pending = 1; pending != 0; --pending) {
    const auto [type, number] = head();
    if (type == kBytes || type == kText) take(number);
    if (type == kTag) ++pending;
    if (type == kArray || type == kMap) {
      requireSound(number <= rest_.size());
      pending += type == kMap ? 2 * number : number;
    }
  }
  return start.substr(0, start.size() - rest_.size());
}

std::string_view Reader::string() {
  const auto [type, size] = head();
  requireSound(type == kBytes || type == kText);
  return take(size);
}

Reader& Reader::find(std::string_view key) {
  auto [type, pairs] = head();
  requireSound(type == kMap);
  for (; pairs != 0 && string() != key; --pairs) item();
  requireSound(pairs != 0);
  return *this;
}

}  // namespace cocl::cbor

#include "translator/interface/framing.h"

#include <cstdint>

#include "translator/interface/damage.h"
#include "translator/interface/format_error.h"
#include "translator/interface/hash.h"

namespace cocl {
namespace {

constexpr std::string_view kMagic("COCLMOD\0", 8);
constexpr uint64_t kPartVersion = 1;
constexpr uint64_t kBundleVersion = 2;
constexpr size_t kNumberSize = 8;
constexpr size_t kVersionAt = 8;
constexpr size_t kSizeAt = 16;
constexpr size_t kHashAt = 24;
constexpr size_t kHeaderSize = 56;

std::string encodeNumber(uint64_t number) {
  std::string bytes;
  for (size_t i = 0; i < kNumberSize; ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

uint64_t numberAt(std::string_view bytes, size_t at) {
  requireSound(at + kNumberSize <= bytes.size());
  uint64_t number = 0;
  for (size_t i = 0; i < kNumberSize; ++i)
    number |= uint64_t{static_cast<uint8_t>(bytes[at + i])} << (8 * i);
  return number;
}

std::string frame(uint64_t version, std::string_view body, std::string_view rest) {
  std::string container = std::string(kMagic) + encodeNumber(version) +
                          encodeNumber(kHeaderSize + body.size() + rest.size()) + hashText(body);
  return container.append(body).append(rest);
}

uint64_t versionOf(std::string_view container) {
  if (container.size() < kHeaderSize || !container.starts_with(kMagic)) {
    throw FormatError("this device code was not compiled by cocl");
  }
  const uint64_t version = numberAt(container, kVersionAt);
  if (version > kBundleVersion) {
    throw FormatError("this device code was compiled by a newer cocl (module format " +
                      std::to_string(version) + "); upgrade cocl or compile it again");
  }
  return version;
}

}  // namespace

size_t partNumberOf(std::string_view kernel, size_t parts) {
  return std::stoul(hashText(kernel).substr(0, 8), nullptr, 16) % parts;
}

std::string encodePart(std::string_view body) { return frame(kPartVersion, body, ""); }

std::string encodeBundle(const std::vector<std::string>& parts) {
  if (parts.size() == 1) return parts.front();
  std::string body = encodeNumber(parts.size());
  std::string rest;
  for (const std::string& part : parts) {
    body += encodeNumber(part.size());
    rest += part;
  }
  return frame(kBundleVersion, body, rest);
}

std::string_view containerAt(const void* start) {
  const std::string_view header(static_cast<const char*>(start), kHeaderSize);
  versionOf(header);
  return {static_cast<const char*>(start), numberAt(header, kSizeAt)};
}

std::string_view containerHash(std::string_view container) {
  versionOf(container);
  return container.substr(kHashAt, kHeaderSize - kHashAt);
}

std::vector<std::string_view> partsOf(std::string_view container) {
  if (versionOf(container) != kBundleVersion) return {container};
  const uint64_t count = numberAt(container, kHeaderSize);
  requireSound(count != 0 && count < (container.size() - kHeaderSize) / kNumberSize);
  const std::string_view body = container.substr(kHeaderSize, (1 + count) * kNumberSize);
  requireSound(containerHash(container) == hashText(body));

  std::string_view rest = container.substr(kHeaderSize + body.size());
  std::vector<std::string_view> parts(count);
  for (size_t i = 0; i < count; ++i) {
    const uint64_t size = numberAt(body, (1 + i) * kNumberSize);
    requireSound(size <= rest.size());
    parts[i] = rest.substr(0, size);
    rest.remove_prefix(size);
  }
  return parts;
}

std::string_view partFor(std::string_view container, std::string_view kernel) {
  const std::vector<std::string_view> parts = partsOf(container);
  return parts[partNumberOf(kernel, parts.size())];
}

std::string_view bodyOf(std::string_view part) {
  requireSound(versionOf(part) != kBundleVersion);
  const std::string_view body = part.substr(kHeaderSize);
  requireSound(containerHash(part) == hashText(body));
  return body;
}

}  // namespace cocl

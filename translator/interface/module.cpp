#include "translator/interface/module.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "translator/interface/cbor.h"
#include "translator/interface/format_error.h"
#include "translator/interface/framing.h"
#include "translator/interface/module_index.h"
#include "translator/interface/whole_numbers.h"

namespace cocl {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Relocation, offset, target, addend)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(KernelInfo, name, displayName, argumentSizes,
                                                argumentOffsets, staticSharedBytes,
                                                maxThreadsPerBlock, synchronisesGrid, architecture,
                                                position)

namespace {

Variable decodeVariable(const json& entry) {
  return {.name = entry.at("name"),
          .size = entry.at("size"),
          .alignment = entry.at("alignment"),
          .initialBytes = entry.at("initialBytes").get_binary(),
          .relocations = entry.at("relocations"),
          .isManaged = entry.value("isManaged", false)};
}

// Decodes one item of a body, and gives what `convert` makes of it.
template <class Convert>
auto decodeItem(std::string_view encoded, Convert convert) {
  try {
    const json root = json::from_cbor(encoded);
    requireWholeNumbers(root, "the device code");
    return convert(root);
  } catch (const json::exception& error) {
    throw FormatError(std::string("the device code is damaged: ") + error.what());
  }
}

std::vector<Variable> variablesIn(std::string_view body) {
  return decodeItem(cbor::Reader(body).find("variables").item(), [](const json& entries) {
    std::vector<Variable> variables;
    for (const json& entry : entries) variables.push_back(decodeVariable(entry));
    return variables;
  });
}

}  // namespace

std::string encodeModule(const Module& module) {
  json variables = json::array();
  for (const Variable& variable : module.variables) {
    variables.push_back({{"name", variable.name},
                         {"size", variable.size},
                         {"alignment", variable.alignment},
                         {"initialBytes", json::binary(variable.initialBytes)},
                         {"relocations", variable.relocations},
                         {"isManaged", variable.isManaged}});
  }
  std::string body;
  json::to_cbor({{"kernels", module.kernels},
                 {"variables", variables},
                 {"bitcode", json::binary(module.bitcode)}},
                body);
  return encodePart(body);
}

Module decodeModule(std::string_view container) {
  const auto toKernels = [](const json& all) { return all.get<std::vector<KernelInfo>>(); };
  const std::vector<std::string_view> parts = partsOf(container);
  Module module;
  module.variables = variablesIn(bodyOf(parts.front()));
  for (const std::string_view part : parts) {
    std::ranges::move(decodeItem(cbor::Reader(bodyOf(part)).find("kernels").item(), toKernels),
                      std::back_inserter(module.kernels));
  }
  // A single part is in order, and may have no positions.
  if (parts.size() > 1) std::ranges::sort(module.kernels, {}, &KernelInfo::position);
  return module;
}

std::string_view bitcodeFor(std::string_view container, std::string_view kernel) {
  return cbor::Reader(bodyOf(partFor(container, kernel))).find("bitcode").string();
}

ModuleIndex::ModuleIndex(std::string_view container) {
  for (const std::string_view part : partsOf(container)) parts_.push_back({part});
  variables_ = variablesIn(checkedBody(parts_.front()));
}

std::string_view ModuleIndex::checkedBody(Part& part) {
  if (!part.body) part.body = bodyOf(part.bytes);
  return *part.body;
}

std::optional<KernelInfo> ModuleIndex::kernel(std::string_view name) {
  cbor::Reader reader(checkedBody(parts_[partNumberOf(name, parts_.size())]));
  for (uint64_t left = reader.find("kernels").enterArray(); left != 0; --left) {
    const std::string_view encoded = reader.item();
    if (cbor::Reader(encoded).find("name").string() == name)
      return decodeItem(encoded, [](const json& one) { return one.get<KernelInfo>(); });
  }
  return std::nullopt;
}

}  // namespace cocl

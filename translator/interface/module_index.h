// What a launch needs of a module container. A file may have thousands of kernels that a run never
// launches, so each is decoded only when it is asked for.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "translator/interface/module.h"

namespace cocl {

// Everything here throws FormatError.
class ModuleIndex {
 public:
  // The container must outlive this.
  explicit ModuleIndex(std::string_view container);

  const std::vector<Variable>& variables() const { return variables_; }
  std::optional<KernelInfo> kernel(std::string_view name);

 private:
  struct Part {
    std::string_view bytes;
    std::optional<std::string_view> body = {};  // Once its hash has been checked.
  };

  static std::string_view checkedBody(Part& part);

  std::vector<Variable> variables_;
  std::vector<Part> parts_;
};

}  // namespace cocl

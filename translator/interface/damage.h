// How the readers of a module container refuse bytes that make no sense.
#pragma once

#include "translator/interface/format_error.h"

namespace cocl {

inline void requireSound(bool isSound) {
  if (!isSound) throw FormatError("the device code is damaged");
}

}  // namespace cocl

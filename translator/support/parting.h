#pragma once

#include "translator/support/spread.h"
#include "translator/support/threads.h"

namespace cocl {

// The blocks of the kernel at whose end the threads of one block, or of one warp, may part ways.
// Unlike divergentBranches() it needs only lower-nvvm, and takes no account of races.
BlockSet partingBranches(Translation& translation, Scope scope);

}  // namespace cocl

#pragma once

#include <vector>

#include "translator/support/spread.h"
#include "translator/support/translation.h"

namespace cocl {

// The blocks of the kernel at whose end the threads of one block may go different ways. Needs
// resolve-pointers.
BlockSet divergentBranches(Translation& translation);

// Code that all threads enter together at `entry` and leave for `exit`, in which a divergent branch
// decides who reaches a sync point. No loop crosses its border.
struct DivergentRegion {
  llvm::BasicBlock* entry;
  llvm::BasicBlock* exit;
  BlockSet blocks;  // With the entry and without the exit.
};

// The smallest such regions that do not overlap. Needs isolateSyncPoints(), which gave `exit`, and
// a preheader for each loop.
std::vector<DivergentRegion> divergentRegions(llvm::Function& kernel, llvm::BasicBlock* exit,
                                              const BlockSet& divergent);

}  // namespace cocl

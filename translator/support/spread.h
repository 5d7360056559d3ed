// What can differ between threads, given the values that do so by their nature.
//
// LLVM 19's UniformityInfo stops looking for a branch's joins too soon: it calls the phi after an
// if-else uniform once both arms are a few blocks long.
#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Function.h>

namespace cocl {

using BlockSet = llvm::SmallPtrSet<llvm::BasicBlock*, 32>;
using ValueSet = llvm::SmallPtrSet<const llvm::Value*, 32>;

// Whatever is not here is the same for all threads, provided that no branch of `branches` decides
// which of them reach it.
struct Spread {
  ValueSet values;
  BlockSet branches;
};

// The values in `uniform` never differ, whatever their operands.
Spread spreadOf(llvm::Function& kernel, const ValueSet& sources, const ValueSet& uniform = {});

}  // namespace cocl

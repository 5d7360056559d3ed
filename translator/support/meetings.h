// The calls at which CUDA's threads wait for each other. For use before lower-warps.
#pragma once

#include "translator/support/sync.h"

namespace cocl {

// Marks a warp barrier whose mask named every lane.
constexpr llvm::StringLiteral kWholeWarpAttribute = "cocl-whole-warp";

// Whether a thread waits here for those of other warps.
bool waitsForBlock(const llvm::Instruction& instruction);

// Whether a thread waits here for all the lanes of its warp, and no others.
bool waitsForWarp(const llvm::Instruction& instruction);

// Whether threads that are elsewhere can be waited for. The warp functions without a mask involve
// only the lanes that are at the same call.
bool waitsForOthers(const llvm::Instruction& instruction);

// One call that stands for several of the same function.
struct SharedCall {
  // Which of them a thread came for. Its block ends in the call, and needs a terminator.
  llvm::PHINode* number;
  // What followed each of them. Nothing leads there yet.
  llvm::SmallVector<llvm::BasicBlock*> continuations;
};

// Replaces `calls`, which are numbered from `firstNumber`.
SharedCall shareCalls(llvm::ArrayRef<llvm::CallInst*> calls, unsigned firstNumber);

// Adds the phis for values that now reach their uses by way of a shared call.
void restoreDominance(llvm::Function& kernel);

}  // namespace cocl

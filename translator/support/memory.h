// Questions about the memory that instructions touch.
#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>

#include "translator/support/translation.h"

namespace cocl {

// Marks a load or store that another access may see as a different type.
constexpr llvm::StringLiteral kMayAliasMetadata = "cocl.may_alias";

// The pointer operand of a load, a store or an atomic instruction; else null.
llvm::Use* accessedPointer(llvm::Instruction& instruction);

// What `pointer` is an offset from, however many steps away.
const llvm::Value* arrayOf(const llvm::Value* pointer);

// The uses of `pointer` and of the GEPs on it, other than by those GEPs.
llvm::SmallVector<llvm::Use*> usesThroughOffsets(llvm::Value& pointer);

// The same, also through phis and selects, nearest first.
llvm::SmallVector<const llvm::Use*> usesThroughMerges(const llvm::Value& pointer);

// The uses that follow a typed pointer or one that is computed from it, nearest first.
llvm::SmallVector<const llvm::Use*> accessesThrough(const llvm::Value& pointer);

// The type that such a use reads or writes; for a vector, that of its elements.
llvm::Type* accessedType(const llvm::Use& access);

// The roots that a typed pointer may point into: buffer parameters, shared variables and allocas.
llvm::SmallVector<const llvm::Value*, 2> objectsOf(const llvm::Value* pointer);

// One pointer through which an instruction reads or writes, after resolve-pointers.
struct Access {
  llvm::Instruction* instruction;
  unsigned space;
  llvm::SmallVector<const llvm::Value*, 2> objects;
  bool reads;
  bool writes;
};

std::vector<Access> accessesOf(llvm::BasicBlock& block);
std::vector<Access> accessesOf(llvm::Function& function);

// Whether the two, of which at least one writes, may touch the same memory. If the answer rests on
// the launch's buffers being distinct, the plan records that.
bool mayOverlap(Translation& translation, const Access& first, const Access& second);

}  // namespace cocl

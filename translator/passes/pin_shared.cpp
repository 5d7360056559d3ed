// For the quirk private-locals. That driver's optimiser takes a local variable for an ordinary
// static one, and so gives each work-item its own copy if every read follows a write. It leaves
// alone an array with an index that it cannot know, or with a volatile access.
//
// Needs: resolve-pointers.
//
//   found = 0; barrier; if (...) found = 1; barrier; use(found)   ->   the first store is volatile

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>

#include "translator/support/memory.h"
#include "translator/support/translation.h"

using namespace llvm;

namespace cocl {
namespace {

// Whether unrolling and folding could make `address` a constant.
bool comesFromConstants(const Value* address) {
  SetVector<const Value*> inputs;
  inputs.insert(address);
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (isa<Argument, LoadInst, CallInst>(inputs[i])) return false;
    if (const auto* instruction = dyn_cast<Instruction>(inputs[i]))
      inputs.insert(instruction->value_op_begin(), instruction->value_op_end());
  }
  return true;
}

}  // namespace

void pinShared(Translation& translation) {
  if (translation.plan.hasOneWorkItem()) return;
  DenseMap<const Value*, std::vector<Instruction*>> accessesTo;
  for (Instruction* instruction : instructionsOf(*translation.kernel)) {
    const Value* address = getLoadStorePointerOperand(instruction);
    if (address == nullptr || address->getType()->getPointerAddressSpace() != kLocalSpace) continue;
    SmallVector<const Value*> arrays;
    getUnderlyingObjects(address, arrays, nullptr, /*MaxLookup=*/0);
    for (const Value* array : arrays) accessesTo[array].push_back(instruction);
  }

  const DominatorTree dominators(*translation.kernel);
  const auto isFixed = [](const Instruction* access) {
    return comesFromConstants(getLoadStorePointerOperand(access));
  };
  for (const std::vector<Instruction*>& accesses : make_second_range(accessesTo)) {
    if (!all_of(accesses, isFixed)) continue;
    for (Instruction* access : accesses) {
      auto* store = dyn_cast<StoreInst>(access);
      const auto follows = [&](const Instruction* other) {
        return isa<LoadInst>(other) && dominators.dominates(access, other);
      };
      if (store != nullptr && any_of(accesses, follows)) store->setVolatile(true);
    }
  }
}

}  // namespace cocl

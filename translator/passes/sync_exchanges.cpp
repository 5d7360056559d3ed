// Keeps a warp in lock step where its lanes exchange values through plain shared memory, in a
// kernel with no barrier at all. That is a race, but one that code gets away with on NVIDIA's GPUs.
// An exchange shows in two accesses whose distance differs from thread to thread.
//
// Needs: expose-pointers.
//
//   s[t] = x; y = s[t ^ 1];   ->   s[t] = x; barrier; y = s[t ^ 1];

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include "translator/support/evolution.h"
#include "translator/support/memory.h"
#include "translator/support/sources.h"
#include "translator/support/sync.h"

using namespace llvm;

namespace cocl {
namespace {

// An index that comes from memory may well lead to a part of the array that is the thread's own.
bool isRegularSharedAccess(const Instruction* instruction) {
  const Value* pointer = getLoadStorePointerOperand(instruction);
  return pointer != nullptr &&
         arrayOf(pointer)->getType()->getPointerAddressSpace() == kLocalSpace &&
         anySource(pointer, isThreadIndex) && !anySource(pointer, IsaPred<LoadInst>);
}

bool exchange(Instruction& first, Instruction& second, ScalarEvolution& evolution) {
  if (isa<LoadInst>(first) && isa<LoadInst>(second)) return false;
  if (arrayOf(getLoadStorePointerOperand(&first)) != arrayOf(getLoadStorePointerOperand(&second)))
    return false;
  const auto offsetOf = [&](Instruction& access) {
    return evolution.removePointerBase(evolution.getSCEV(getLoadStorePointerOperand(&access)));
  };
  const SCEV* distance = evolution.getMinusSCEV(offsetOf(second), offsetOf(first));
  return SCEVExprContains(distance, [](const SCEV* part) {
    const auto* value = dyn_cast<SCEVUnknown>(part);
    return value != nullptr && anySource(value->getValue(), isThreadIndex);
  });
}

}  // namespace

void syncExchanges(Translation& translation) {
  Function& kernel = *translation.kernel;
  std::vector<Instruction*> accesses = instructionsOf(kernel);
  if (any_of(accesses, [](const Instruction* each) { return isBarrier(*each); })) return;
  erase_if(accesses, std::not_fn(isRegularSharedAccess));
  if (accesses.empty()) return;

  Evolution evolution(kernel);
  const Instruction* barrier = nullptr;  // The last one added.
  for (Instruction* access : accesses) {
    const bool followsBarrier = barrier != nullptr && barrier->getParent() == access->getParent();
    const auto isUnordered = [&](const Instruction* earlier) {
      if (!followsBarrier)
        return isPotentiallyReachable(earlier, access, nullptr, &evolution.dominators,
                                      &evolution.loops);
      return earlier->getParent() == access->getParent() && barrier->comesBefore(earlier) &&
             earlier->comesBefore(access);
    };
    if (any_of(accesses, [&](Instruction* earlier) {
          return exchange(*earlier, *access, evolution.scalars) && isUnordered(earlier);
        })) {
      IRBuilder<> builder(access);
      barrier = createBarrier(builder, Scope::Warp);
    }
  }
}

}  // namespace cocl

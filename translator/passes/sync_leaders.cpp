// Where one thread reads what its neighbours have just stored, makes it wait for its warp. Without
// a barrier that is a race, but one that code gets away with on NVIDIA's GPUs, where a warp's lanes
// run together. One thread after another would read before the others have stored.
//
// Needs: expose-pointers.
//
//   a[t] = x; if (t == 0) y = a[1];   ->   a[t] = x; barrier; if (t == 0) y = a[1];

#include <llvm/IR/Dominators.h>

#include "translator/support/memory.h"
#include "translator/support/sources.h"
#include "translator/support/sync.h"

using namespace llvm;

namespace cocl {
namespace {

// The way out of `block` that is taken by a thread of one fixed place in its block or warp.
BasicBlock* leadersWay(const BasicBlock& block) {
  const auto* branch = dyn_cast<BranchInst>(block.getTerminator());
  const auto* test = branch != nullptr && branch->isConditional()
                         ? dyn_cast<ICmpInst>(branch->getCondition())
                         : nullptr;
  if (test == nullptr || !test->isEquality() || !anySource(test, isThreadIndex) ||
      anySource(test, IsaPred<PHINode, LoadInst>)) {
    return nullptr;
  }
  return branch->getSuccessor(test->getPredicate() == CmpInst::ICMP_EQ ? 0 : 1);
}

bool isSyncPoint(const Instruction& instruction) {
  return isBarrier(instruction) || isWarpFunction(instruction);
}

// The places, one for each thread, that may be stored to between the last sync point and the end
// of `last`, other than in the `skipped` blocks.
SmallVector<const Value*> placesStoredBefore(const BasicBlock* last,
                                             ArrayRef<BasicBlock*> skipped) {
  SmallVector<const Value*> places;
  SmallSetVector<const BasicBlock*, 16> blocks;
  blocks.insert(last);
  for (size_t next = 0; next < blocks.size(); ++next) {
    const BasicBlock* block = blocks[next];
    if (is_contained(skipped, block)) continue;
    const auto sync = find_if(reverse(*block), isSyncPoint);
    for (const Instruction& instruction : make_range(block->rbegin(), sync)) {
      const auto* store = dyn_cast<StoreInst>(&instruction);
      if (store != nullptr && !isa<AllocaInst>(arrayOf(store->getPointerOperand())) &&
          anySource(store->getPointerOperand(), isThreadIndex)) {
        places.push_back(store->getPointerOperand());
      }
    }
    if (sync == block->rend()) blocks.insert(pred_begin(block), pred_end(block));
  }
  return places;
}

// An atomic counts, since it may free a lock that guards the stores.
bool readsNear(Instruction& instruction, ArrayRef<const Value*> places) {
  const Use* pointer = accessedPointer(instruction);
  if (pointer == nullptr || isa<StoreInst>(instruction)) return false;
  return any_of(places, [&](const Value* place) {
    return place != pointer->get() && arrayOf(place) == arrayOf(pointer->get());
  });
}

}  // namespace

void syncLeaders(Translation& translation) {
  const DominatorTree dominators(*translation.kernel);
  for (BasicBlock& block : *translation.kernel) {
    BasicBlock* way = leadersWay(block);
    if (way == nullptr || !dominators.dominates(BasicBlockEdge(&block, way), way)) continue;
    SmallVector<BasicBlock*> leaders;
    dominators.getDescendants(way, leaders);
    const SmallVector<const Value*> places = placesStoredBefore(&block, leaders);
    if (none_of(leaders, [&](BasicBlock* each) {
          return any_of(*each, [&](Instruction& access) { return readsNear(access, places); });
        })) {
      continue;
    }
    IRBuilder<> builder(block.getTerminator());
    createBarrier(builder, Scope::Warp);
  }
}

}  // namespace cocl

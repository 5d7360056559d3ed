// From Volta on, threads that have parted can meet in different calls of one _sync function, or at
// different barriers. Later passes run each call on its own, so this makes such calls one.
//
// The arms of a branch on a thread's own values are paired call by call. No thread runs both calls
// of a pair, so merging them is right even where they were never to meet. A call in a loop of its
// own has no partner; those are for interleave-arms.
//
// Needs: lower-nvvm.
//
//   if (odd) x = shfl(a);        r = shfl(odd ? a : b);
//   else y = shfl(b);       ->   if (odd) x = r; else y = r;

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include <deque>

#include "translator/support/meetings.h"
#include "translator/support/parting.h"
#include "translator/support/translation.h"

using namespace llvm;

namespace cocl {
namespace {

using Calls = SmallVector<CallInst*, 2>;

class Merger {
 public:
  explicit Merger(Function& kernel) : kernel_(kernel) { analyse(); }

  void mergeArmsOf(const BasicBlock& fork) {
    const std::vector<Calls> groups = pair(armsOf(fork));
    if (groups.empty()) return;
    for (const Calls& calls : groups) merge(calls);
    restoreDominance(kernel_);
    analyse();
  }

 private:
  void analyse() {
    dominators_.recalculate(kernel_);
    loops_ = LoopInfo(dominators_);
    calls_.clear();
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel_)) {
      for (Instruction& instruction : *block) {
        if (waitsForOthers(instruction)) calls_.push_back(cast<CallInst>(&instruction));
      }
    }
  }

  // The calls of each arm, in an order in which they can run.
  std::vector<std::deque<CallInst*>> armsOf(const BasicBlock& fork) const {
    std::vector<std::deque<CallInst*>> arms;
    for (const BasicBlock* start :
         SmallSetVector<const BasicBlock*, 2>(succ_begin(&fork), succ_end(&fork))) {
      if (start->getUniquePredecessor() != &fork) continue;
      copy_if(calls_, std::back_inserter(arms.emplace_back()), [&](const CallInst* call) {
        return dominators_.dominates(start, call->getParent()) &&
               loops_.getLoopFor(call->getParent()) == loops_.getLoopFor(&fork);
      });
    }
    return arms;
  }

  // Keeps each arm's order, so that merging makes no cycle.
  static std::vector<Calls> pair(std::vector<std::deque<CallInst*>> arms) {
    std::vector<Calls> groups;
    for (;;) {
      erase_if(arms, [](const auto& arm) { return arm.empty(); });
      if (arms.size() < 2) return groups;
      MapVector<const Value*, Calls> byCallee;
      for (const auto& arm : arms) byCallee[arm.front()->getCalledOperand()].push_back(arm.front());
      const auto* found =
          find_if(byCallee, [](const auto& each) { return each.second.size() > 1; });
      if (found == byCallee.end()) {
        // A barrier for the block must have a partner, so it is the last to be passed over.
        std::ranges::max_element(arms, {}, [](const auto& arm) {
          return std::pair(!waitsForBlock(*arm.front()), arm.size());
        })->pop_front();
        continue;
      }
      groups.push_back(found->second);
      for (auto& arm : arms) {
        if (is_contained(found->second, arm.front())) arm.pop_front();
      }
    }
  }

  static void merge(const Calls& calls) {
    const auto [number, continuations] = shareCalls(calls, 0);
    IRBuilder<> builder(number->getParent());
    SwitchInst* onward = builder.CreateSwitch(number, continuations.front());
    for (size_t arm = 1; arm < continuations.size(); ++arm)
      onward->addCase(builder.getInt32(arm), continuations[arm]);
  }

  Function& kernel_;
  DominatorTree dominators_;
  LoopInfo loops_;
  std::vector<CallInst*> calls_;
};

}  // namespace

void mergeSyncs(Translation& translation) {
  Function& kernel = *translation.kernel;
  if (count_if(instructions(kernel), waitsForOthers) < 2) return;
  // That two warps differ matters only if they can wait for each other.
  const BlockSet parting = partingBranches(
      translation, any_of(instructions(kernel), waitsForBlock) ? Scope::Block : Scope::Warp);
  // Inner branches come first, so that an arm of an outer one has each call once. Merging splits
  // blocks, so a branch is known by its instruction.
  std::vector<const Instruction*> branches;
  for (BasicBlock* block : post_order(&kernel)) {
    if (parting.contains(block)) branches.push_back(block->getTerminator());
  }
  Merger merger(kernel);
  for (const Instruction* branch : branches) merger.mergeArmsOf(*branch->getParent());
}

}  // namespace cocl

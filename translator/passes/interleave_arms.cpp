// Threads that have parted can meet at different barriers, as when one warp produces in one loop
// and the others consume in another. Which calls meet is then known only at run time, so the arms
// of the branch become coroutines: a loop in which each thread runs on to its next call, and all
// make that call together. The same goes for the _sync functions of a whole warp, in arms without
// barriers.
//
// Calls that follow each other in a fixed order are left to merge-syncs, which needs no loop.
//
// Needs: lower-nvvm.
//
//   if (p) for (...) { a(); barrier; }        for (place = 0;; barrier) switch (place) {
//   else for (...) { barrier; b(); }     ->     case 0: if (p) ...; case 1: ...; case 2: b(); ... }

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include "translator/support/meetings.h"
#include "translator/support/parting.h"
#include "translator/support/sources.h"
#include "translator/support/translation.h"

using namespace llvm;

namespace cocl {
namespace {

using Blocks = SmallVector<BasicBlock*>;
using Calls = SmallSetVector<CallInst*, 8>;

// Marks the calls that this pass has made.
constexpr StringLiteral kInterleavedAttribute = "cocl-interleaved";

bool waitsForAll(const Instruction& instruction, Scope scope) {
  return (scope == Scope::Block ? waitsForBlock(instruction) : waitsForWarp(instruction)) &&
         !cast<CallInst>(instruction).hasFnAttr(kInterleavedAttribute);
}

// One way out of a conditional branch.
struct Way {
  const BranchInst* branch;
  bool isIfTrue;

  bool isClosedTo(Value* threadIndex, unsigned thread) const {
    Value* condition = simplifyWithOpReplaced(
        branch->getCondition(), threadIndex, ConstantInt::get(threadIndex->getType(), thread),
        SimplifyQuery(branch->getDataLayout()), /*AllowRefinement=*/true);
    return condition == ConstantInt::getBool(branch->getContext(), !isIfTrue);
  }
};

// Whether no thread takes both ways.
bool areExclusive(Translation& translation, const Way& first, const Way& second) {
  if (isImpliedCondition(first.branch->getCondition(), second.branch->getCondition(),
                         first.branch->getDataLayout(), first.isIfTrue) == !second.isIfTrue)
    return true;
  return any_of(instructions(*translation.kernel), [&](Instruction& index) {
    return isThreadIndex(&index) && all_of(seq(maxBlockSize(translation)), [&](unsigned thread) {
             return first.isClosedTo(&index, thread) || second.isClosedTo(&index, thread);
           });
  });
}

// Finds the calls, among those that wait for the whole of a scope, that need interleaving.
class Finder {
 public:
  Finder(Translation& translation, Scope scope)
      : translation_(translation),
        scope_(scope),
        parting_(partingBranches(translation, scope)),
        dominators_(*translation.kernel),
        postDominators_(*translation.kernel),
        loops_(dominators_) {}

  // None if the threads that part at `fork` need no loop to meet.
  Calls callsToInterleave(BasicBlock* fork) const {
    if (!parting_.contains(fork)) return {};
    Span span = {fork, joinOf(fork)};
    const std::vector<Calls> arms = armsOf(fork, span);
    if (arms.size() == 1) {
      const BasicBlock* last = lastAlternativeTo(fork);
      if (last == nullptr) return {};
      span.end = joinOf(last);
    } else if (!runSideBySide(arms, span) || canPair(arms, fork)) {
      return {};
    }
    if (scope_ == Scope::Warp && !keepsLanesInStep(span)) return {};
    return callsIn(blocksAfter(fork, span));
  }

 private:
  // The code that only `fork` leads to, before `end` and within one trip of any loop around it.
  struct Span {
    BasicBlock* fork;
    const BasicBlock* end;
  };

  // Null if the ways out of `block` never meet again.
  BasicBlock* joinOf(const BasicBlock* block) const {
    return postDominators_.getNode(block)->getIDom()->getBlock();
  }

  bool isOutside(const BasicBlock* block, const Span& span) const {
    const Loop* loop = loops_.getLoopFor(span.fork);
    return block == span.end || !dominators_.properlyDominates(span.fork, block) ||
           (loop != nullptr && !loop->contains(block));
  }

  Blocks blocksOnFrom(BasicBlock* start, const Span& span) const {
    if (isOutside(start, span)) return {};
    return blocksFrom(start, [&](const BasicBlock* block) { return isOutside(block, span); });
  }

  // With repeats.
  Blocks blocksAfter(BasicBlock* block, const Span& span) const {
    Blocks blocks;
    for (BasicBlock* next : successors(block)) append_range(blocks, blocksOnFrom(next, span));
    return blocks;
  }

  Calls callsIn(ArrayRef<BasicBlock*> blocks) const {
    Calls calls;
    for (BasicBlock* block : blocks) {
      for (Instruction& instruction : *block) {
        if (waitsForAll(instruction, scope_)) calls.insert(cast<CallInst>(&instruction));
      }
    }
    return calls;
  }

  // The calls on each way out of `block` that has any.
  std::vector<Calls> armsOf(BasicBlock* block, const Span& span) const {
    std::vector<Calls> arms;
    for (BasicBlock* start : SmallSetVector<BasicBlock*, 2>(succ_begin(block), succ_end(block))) {
      Calls calls = callsIn(blocksOnFrom(start, span));
      if (!calls.empty()) arms.push_back(std::move(calls));
    }
    return arms;
  }

  // The ways out of a conditional branch that have calls before they meet again.
  SmallVector<Way, 2> waysWithCalls(BasicBlock* block) const {
    const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
    if (branch == nullptr || branch->isUnconditional()) return {};
    SmallVector<Way, 2> ways;
    for (const unsigned way : {0, 1}) {
      if (!callsIn(blocksOnFrom(branch->getSuccessor(way), {block, joinOf(block)})).empty())
        ways.push_back({branch, way == 0});
    }
    return ways;
  }

  // As in `if (warp == 0) {...} if (warp == 1) {...}`: the last of the branches that follow, with
  // calls only for threads that made none in `fork`'s arm.
  const BasicBlock* lastAlternativeTo(BasicBlock* fork) const {
    const SmallVector<Way, 2> first = waysWithCalls(fork);
    if (first.empty()) return nullptr;
    const auto isForOthers = [&](const Way& way) {
      return areExclusive(translation_, first.front(), way);
    };
    const BasicBlock* last = nullptr;
    for (BasicBlock* next = joinOf(fork); !isOutside(next, {fork, nullptr}); next = joinOf(next)) {
      const SmallVector<Way, 2> ways = waysWithCalls(next);
      if (!callsIn(next).empty() || !all_of(ways, isForOthers)) break;
      if (!ways.empty()) last = next;
    }
    return last;
  }

  // Whether one arm has a call of its own that does not merely come before those of another.
  bool runSideBySide(ArrayRef<Calls> arms, const Span& span) const {
    for (const Calls& arm : arms) {
      for (const Calls& other : arms) {
        const auto* own = find_if(arm, [&](CallInst* call) { return !other.contains(call); });
        if (own != arm.end() &&
            !set_is_subset(other, callsIn(blocksOnFrom((*own)->getParent(), span))))
          return true;
      }
    }
    return false;
  }

  // Whether each thread makes its arm's calls in one order, each at most once and with no gap.
  bool canPair(ArrayRef<Calls> arms, const BasicBlock* fork) const {
    const auto isInOwnLoop = [&](const CallInst* call) {
      return loops_.getLoopFor(call->getParent()) != loops_.getLoopFor(fork);
    };
    const auto hasGap = [&](CallInst* a, CallInst* b) { return !dominators_.dominates(a, b); };
    return all_of(arms, [&](const Calls& arm) {
      const auto startsArm = [&](const BasicBlock* start) {
        return start->getUniquePredecessor() == fork &&
               dominators_.dominates(start, arm.front()->getParent());
      };
      return any_of(successors(fork), startsArm) && none_of(arm, isInOwnLoop) &&
             std::ranges::adjacent_find(arm, hasGap) == arm.end();
    });
  }

  // A barrier would be passed before the lanes that are a trip behind had come. And many kernels
  // name the whole warp in a call that only some lanes make, as in a loop over `i = lane; i < n`,
  // and count on the others to wait for them before the next.
  bool keepsLanesInStep(const Span& span) const {
    return none_of(blocksAfter(span.fork, span), [&](BasicBlock* block) {
      if (any_of(*block, waitsForBlock)) return true;
      if (!parting_.contains(block) || postDominators_.dominates(block, span.fork) ||
          callsIn(blocksAfter(block, {span.fork, joinOf(block)})).empty())
        return false;
      const std::vector<Calls> arms = armsOf(block, span);
      return arms.size() > 1 &&
             any_of(arms.front(), [&](CallInst* call) { return arms.back().contains(call); });
    });
  }

  Translation& translation_;
  Scope scope_;
  BlockSet parting_;
  DominatorTree dominators_;
  PostDominatorTree postDominators_;
  LoopInfo loops_;
};

void interleave(BasicBlock* fork, const Calls& calls) {
  BasicBlock* start = fork->splitBasicBlock(fork->getTerminator());
  BasicBlock* head = BasicBlock::Create(fork->getContext(), "", fork->getParent(), start);
  fork->getTerminator()->setSuccessor(0, head);
  IRBuilder<> builder(head);
  PHINode* place = builder.CreatePHI(builder.getInt32Ty(), 2, kSourceNamePrefix + "place.");
  place->addIncoming(builder.getInt32(0), fork);
  SwitchInst* resume = builder.CreateSwitch(place, start);

  MapVector<const Value*, SmallVector<CallInst*>> byCallee;
  for (CallInst* call : calls) byCallee[call->getCalledOperand()].push_back(call);
  for (const auto& [callee, group] : byCallee) {
    const auto [number, continuations] = shareCalls(group, resume->getNumCases() + 1);
    cast<CallInst>(number->getParent()->back())
        .addFnAttr(Attribute::get(head->getContext(), kInterleavedAttribute));
    BranchInst::Create(head, number->getParent());
    place->addIncoming(number, number->getParent());
    for (BasicBlock* next : continuations)
      resume->addCase(builder.getInt32(resume->getNumCases() + 1), next);
  }
  restoreDominance(*head->getParent());
}

// Outer branches come first, and take in those within them.
bool interleaveNext(Translation& translation, Scope scope) {
  Function& kernel = *translation.kernel;
  const auto waits = [&](const Instruction& each) { return waitsForAll(each, scope); };
  if (count_if(instructions(kernel), waits) < 2) return false;
  const Finder finder(translation, scope);
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel)) {
    const Calls calls = finder.callsToInterleave(block);
    if (calls.empty()) continue;
    interleave(block, calls);
    return true;
  }
  return false;
}

}  // namespace

void interleaveArms(Translation& translation) {
  for (const Scope scope : {Scope::Block, Scope::Warp}) {
    while (interleaveNext(translation, scope)) {
    }
  }
}

}  // namespace cocl

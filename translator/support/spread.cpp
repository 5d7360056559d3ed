#include "translator/support/spread.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cocl {
namespace {

class Spreader {
 public:
  Spreader(Function& kernel, const ValueSet& uniform)
      : uniform_(uniform), dominators_(kernel), postDominators_(kernel) {}

  void mark(Instruction& instruction) {
    if (!uniform_.contains(&instruction) && spread_.values.insert(&instruction).second)
      pending_.push_back(&instruction);
  }

  Spread finish() {
    while (!pending_.empty()) {
      Instruction* instruction = pending_.pop_back_val();
      for (User* user : instruction->users()) mark(*cast<Instruction>(user));
      if (instruction->isTerminator() && instruction->getNumSuccessors() > 1)
        part(instruction->getParent());
    }
    return std::move(spread_);
  }

 private:
  void part(BasicBlock* fork) {
    if (!dominators_.isReachableFromEntry(fork)) return;
    spread_.branches.insert(fork);
    BasicBlock* end = postDominators_.getNode(fork)->getIDom()->getBlock();
    BlockSet apart;  // Where threads can be before all are together again.
    for (SmallVector<BasicBlock*> ahead = {fork}; !ahead.empty();) {
      for (BasicBlock* next : successors(ahead.pop_back_val())) {
        if (next != end && apart.insert(next).second) ahead.push_back(next);
      }
    }

    if (end != nullptr) markChoices(end, fork, apart);
    for (BasicBlock* block : apart) {
      markChoices(block, fork, apart);
      if (!dominators_.properlyDominates(fork, block)) markLaterUses(block, apart);
    }
  }

  // The phis that tell by which way from `fork` a thread came.
  void markChoices(BasicBlock* block, const BasicBlock* fork, const BlockSet& apart) {
    if (block->phis().empty()) return;
    const bool isDominated = dominators_.properlyDominates(fork, block);
    if (isDominated && dominators_.getNode(block)->getIDom()->getBlock() != fork) return;
    for (PHINode& phi : block->phis()) {
      SmallPtrSet<const Value*, 4> choices;
      for (const auto [from, value] : zip(phi.blocks(), phi.incoming_values())) {
        const bool closesOwnLoop = isDominated && dominators_.dominates(block, from);
        if ((from == fork || apart.contains(from)) && !closesOwnLoop) choices.insert(value);
      }
      if (choices.size() > 1) mark(phi);
    }
  }

  // Some threads run `block` again while others do not, as in a loop that they leave one by one.
  void markLaterUses(BasicBlock* block, const BlockSet& apart) {
    for (Instruction& instruction : *block) {
      for (User* user : instruction.users()) {
        auto* later = cast<Instruction>(user);
        if (!apart.contains(later->getParent())) mark(*later);
      }
    }
  }

  const ValueSet& uniform_;
  DominatorTree dominators_;
  PostDominatorTree postDominators_;
  Spread spread_;
  SmallVector<Instruction*> pending_;
};

}  // namespace

Spread spreadOf(Function& kernel, const ValueSet& sources, const ValueSet& uniform) {
  Spreader spreader(kernel, uniform);
  for (Instruction& instruction : instructions(kernel)) {
    if (sources.contains(&instruction)) spreader.mark(instruction);
  }
  return spreader.finish();
}

}  // namespace cocl

// Runs a block's warps one after another, if they take locks and never wait for the whole block.
// Predication would hold a lock's owner at its next sync point until the warps that spin on the
// lock came there too, which they never would.
//
// Needs: every pass that reports a thread's index. Guarantees: the facts are those of one warp.
//
//   kernel(threadIdx)   ->   for (warp...) { kernel(index of warp * 32 + lane); barrier; }

#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "translator/support/meetings.h"
#include "translator/support/sources.h"
#include "translator/support/sync.h"
#include "translator/support/thread_index.h"

using namespace llvm;

namespace cocl {
namespace {

// An atomic that tries for the same change until it succeeds.
bool takesLock(const Instruction& instruction, const Loop* loop) {
  if (loop == nullptr || instruction.use_empty()) return false;
  if (const auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction)) {
    return swap->getCompareOperand() != swap->getNewValOperand() &&
           isInvariant(swap->getCompareOperand(), *loop) &&
           isInvariant(swap->getPointerOperand(), *loop);
  }
  const auto* atomic = dyn_cast<AtomicRMWInst>(&instruction);
  if (atomic == nullptr || !isInvariant(atomic->getPointerOperand(), *loop)) return false;
  return atomic->getOperation() == AtomicRMWInst::Xchg ||
         (atomic->getOperation() == AtomicRMWInst::Or &&
          !PatternMatch::match(atomic->getValOperand(), PatternMatch::m_Zero()));
}

bool hasWarpsThatLock(Function& kernel) {
  const std::vector<Instruction*> code = instructionsOf(kernel);
  const auto syncs = [](const Instruction* each) {
    return isBarrier(*each) || isWarpFunction(*each);
  };
  if (none_of(code, syncs) || any_of(make_pointee_range(code), waitsForBlock)) return false;
  const LoopInfo loops{DominatorTree(kernel)};
  return any_of(code, [&](const Instruction* each) {
    return takesLock(*each, loops.getLoopFor(each->getParent()));
  });
}

}  // namespace

void serialiseWarps(Translation& translation) {
  Function& kernel = *translation.kernel;
  const unsigned threads = maxBlockSize(translation);
  if (threads <= kWarpSize || !hasWarpsThatLock(kernel)) return;
  translation.plan.needsKnownBlock = translation.facts.block[0] == 0;
  if (translation.plan.needsKnownBlock) return;
  translation.plan.block = translation.facts.block;
  translation.plan.workGroup = translation.facts.block = {kWarpSize, 1, 1};

  Instruction* start = splitPrologue(kernel);
  const std::vector<Instruction*> code = instructionsOf(kernel);
  BasicBlock* body = start->getSuccessor(0);
  auto* head = BasicBlock::Create(kernel.getContext(), "", &kernel, body);
  auto* latch = BasicBlock::Create(kernel.getContext(), "", &kernel);
  auto* exit = BasicBlock::Create(kernel.getContext(), "", &kernel);
  start->setSuccessor(0, head);

  IRBuilder<> builder(head);
  PHINode* first = builder.CreatePHI(builder.getInt32Ty(), 2, kSourceNamePrefix + "warp_start.");
  Value* thread = builder.CreateNSWAdd(first, threadNumber(translation, builder));
  const std::array<Value*, 3> index = indexOfThread(builder, thread, translation.plan.block);
  Value* exists = threads % kWarpSize == 0
                      ? builder.getTrue()
                      : builder.CreateICmpSLT(thread, builder.getInt32(threads));
  builder.CreateCondBr(exists, body, latch);

  builder.SetInsertPoint(latch);
  createBarrier(builder, Scope::Warp);
  Value* next = builder.CreateNSWAdd(first, builder.getInt32(kWarpSize));
  builder.CreateCondBr(builder.CreateICmpSLT(next, builder.getInt32(threads)), head, exit);
  first->addIncoming(builder.getInt32(0), start->getParent());
  first->addIncoming(next, latch);
  ReturnInst::Create(kernel.getContext(), exit);

  for (Instruction* instruction : code) {
    const std::optional<IndexRead> read = asIndexRead(*instruction);
    if (read && read->index == Index::Thread) {
      replaceInstruction(instruction, index[read->dimension]);
    } else if (isa<ReturnInst>(instruction)) {
      ReplaceInstWithInst(instruction, BranchInst::Create(latch));
    }
  }
}

}  // namespace cocl

#include "translator/support/meetings.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "translator/support/promotion.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cocl {
namespace {

bool takesMask(const Instruction& instruction) {
  return isWarpFunction(instruction) && calleeName(instruction).contains(".sync");
}

}  // namespace

bool waitsForBlock(const Instruction& instruction) {
  const StringRef name = calleeName(instruction);
  return isBlockBarrier(instruction) || name == kGridSyncFunction ||
         name.starts_with("llvm.nvvm.barrier0");
}

bool waitsForWarp(const Instruction& instruction) {
  if (isBarrier(instruction)) return cast<CallInst>(instruction).hasFnAttr(kWholeWarpAttribute);
  if (!takesMask(instruction)) return false;
  const unsigned mask = calleeName(instruction).starts_with("llvm.nvvm.redux") ? 1 : 0;
  return match(instruction.getOperand(mask), m_AllOnes());
}

bool waitsForOthers(const Instruction& instruction) {
  return isBarrier(instruction) || waitsForBlock(instruction) || takesMask(instruction);
}

SharedCall shareCalls(ArrayRef<CallInst*> calls, unsigned firstNumber) {
  Function* kernel = calls.front()->getFunction();
  BasicBlock* block = BasicBlock::Create(kernel->getContext(), "", kernel);
  IRBuilder<> builder(block);
  SharedCall shared = {.number = builder.CreatePHI(builder.getInt32Ty(), calls.size()),
                       .continuations = {}};
  auto* merged = cast<CallInst>(calls.front()->clone());
  for (Use& operand : merged->args()) {
    const auto isSame = [&](CallInst* call) {
      return call->getOperand(operand.getOperandNo()) == operand.get();
    };
    if (!all_of(calls, isSame)) operand.set(builder.CreatePHI(operand->getType(), calls.size()));
  }
  merged->insertInto(block, block->end());
  for (const auto [position, call] : enumerate(calls)) {
    BasicBlock* before = call->getParent();
    shared.continuations.push_back(before->splitBasicBlock(call));
    before->getTerminator()->setSuccessor(0, block);
    shared.number->addIncoming(builder.getInt32(firstNumber + position), before);
    for (const auto [chosen, own] : zip(merged->args(), call->args())) {
      auto* choice = dyn_cast<PHINode>(chosen);
      if (choice != nullptr && choice->getParent() == block) choice->addIncoming(own, before);
    }
  }
  // Each keeps a copy of its result, which a thread may need after it has made the next call.
  for (CallInst* call : calls) {
    replaceInstruction(call, call->use_empty() ? nullptr : IRBuilder<>(call).CreateFreeze(merged));
  }
  return shared;
}

void restoreDominance(Function& kernel) {
  const DominatorTree dominators(kernel);
  for (Instruction* value : instructionsOf(kernel)) {
    if (any_of(value->uses(), [&](const Use& use) { return !dominators.dominates(value, use); }))
      DemoteRegToStack(*value);
  }
  promoteVariables(kernel);
}

}  // namespace cocl

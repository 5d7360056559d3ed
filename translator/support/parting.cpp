#include "translator/support/parting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include "translator/support/meetings.h"
#include "translator/support/sources.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cocl {
namespace {

constexpr unsigned kLaneBits = 5;

// Whether the value can differ between threads that have the same operands.
bool isThreadsOwn(const Instruction& instruction) {
  if (const auto* load = dyn_cast<LoadInst>(&instruction))
    return isa<AllocaInst>(getUnderlyingObject(load->getPointerOperand()));
  return isThreadIndex(&instruction) || isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction);
}

// Whether all the lanes of a warp get one result: a whole warp's vote or broadcast.
bool isPooled(const Instruction& instruction) {
  if (!waitsForWarp(instruction)) return false;
  const StringRef name = calleeName(instruction);
  return name.starts_with("llvm.nvvm.vote.") || name.starts_with("llvm.nvvm.redux.") ||
         (name.starts_with("llvm.nvvm.shfl.sync.idx.") &&
          isa<Constant>(instruction.getOperand(2)) &&
          match(instruction.getOperand(3), m_SpecificInt(kWarpSize - 1)));
}

// Whether the result does not depend on the lowest five bits of the first operand.
bool dropsLaneBits(const Instruction& instruction) {
  const APInt* constant = nullptr;
  if (!isa<BinaryOperator, ICmpInst>(instruction) ||
      !match(instruction.getOperand(1), m_APInt(constant)))
    return false;
  const bool isWholeWarps = constant->countr_zero() >= kLaneBits;
  switch (instruction.getOpcode()) {
    case Instruction::LShr:
    case Instruction::AShr:
      return constant->uge(kLaneBits);
    case Instruction::And:
    case Instruction::UDiv:
      return isWholeWarps;
    case Instruction::SDiv: {
      // Only as in `(blockIdx.x * blockDim.x + threadIdx.x) / 32`, which is not negative.
      const auto blocks =
          m_BinOp(m_Intrinsic<Intrinsic::nvvm_read_ptx_sreg_ctaid_x>(), m_NonNegative());
      const auto thread = m_Intrinsic<Intrinsic::nvvm_read_ptx_sreg_tid_x>();
      return isWholeWarps && match(instruction.getOperand(0), m_c_BinOp(blocks, thread));
    }
    case Instruction::ICmp: {
      const ICmpInst::Predicate test = cast<ICmpInst>(instruction).getPredicate();
      if (ICmpInst::isLT(test)) return isWholeWarps;
      return ICmpInst::isGT(test) && constant->countr_one() >= kLaneBits;
    }
    default:
      return false;
  }
}

// Whether the value is threadIdx.x plus a multiple of 32 that is not among `differing`.
bool countsLanes(const Value* value, const ValueSet& differing) {
  if (isThreadIndex(value)) return differing.contains(value);
  const Value* left = nullptr;
  const Value* right = nullptr;
  if (match(value, m_ZExtOrSExt(m_Value(left)))) return countsLanes(left, differing);
  if (!match(value, m_AddLike(m_Value(left), m_Value(right)))) return false;
  if (differing.contains(right)) std::swap(left, right);
  const DataLayout& layout = cast<Instruction>(value)->getDataLayout();
  return !differing.contains(right) &&
         computeKnownBits(right, layout).countMinTrailingZeros() >= kLaneBits &&
         countsLanes(left, differing);
}

}  // namespace

BlockSet partingBranches(Translation& translation, Scope scope) {
  Function& kernel = *translation.kernel;
  const uint32_t width = translation.facts.block[0];
  const bool isWithinRows = scope == Scope::Warp && width != 0 && width % kWarpSize == 0;
  ValueSet own;
  ValueSet common;
  for (const Instruction& instruction : instructions(kernel)) {
    const std::optional<IndexRead> read = asIndexRead(instruction);
    const bool isRowOfWarp = isWithinRows && read && read->dimension != 0;
    if (isThreadsOwn(instruction) && !isRowOfWarp) own.insert(&instruction);
    if (waitsForBlock(instruction) || (scope == Scope::Warp && isPooled(instruction)))
      common.insert(&instruction);
  }
  const Spread spread = spreadOf(kernel, own, common);
  if (!isWithinRows) return spread.branches;

  // Now what is computed from a warp's number can be told from what needs the lane's.
  for (const Instruction& instruction : instructions(kernel)) {
    if (dropsLaneBits(instruction) && countsLanes(instruction.getOperand(0), spread.values))
      common.insert(&instruction);
  }
  return spreadOf(kernel, own, common).branches;
}

}  // namespace cocl

#include "translator/vector/cost.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>

#include <cmath>

#include "translator/support/intrinsics.h"
#include "translator/support/memory.h"
#include "translator/support/threads.h"
#include "translator/vector/calls.h"
#include "translator/vector/conditions.h"
#include "translator/vector/masking.h"

using namespace llvm;

namespace cocl {
namespace {

constexpr uint32_t kFewestLanes = 4;
constexpr double kRegisterBytes = 32;
constexpr double kTripsOfLoop = 8;
constexpr double kChaseCost = 16;
constexpr double kWrongGuessCost = 12;
constexpr double kLargestOperation = 16;  // Larger ones are calls.
constexpr double kMaskCost = 8;
constexpr double kBarrierCost = 4;  // For each work-item.
// A driver's time to build grows with the code: on PoCL, by about a millisecond an instruction.
constexpr size_t kLargestKernel = 4000;
constexpr double kLargestVectorCode = 2500;
// The threads' private arrays lie side by side, on the stack of one of the driver's threads.
constexpr uint64_t kMostPrivateBytes = 256 * 1024;

// Rough times for a group of lanes, in simple instructions.
struct Estimate {
  double scalar = 0;   // One lane after another.
  double vector = 0;   // As vectors, if the lanes never part.
  double parted = 0;   // Of `scalar`, what depends on a branch on data.
  double masked = 0;   // The same part of `vector`.
  double size = 0;     // Of the vector code and its detours, in instructions.
  double barrier = 0;  // How often a barrier is passed.
};

double scalarCost(const Instruction& instruction) {
  if (isa<PHINode, GetElementPtrInst, AllocaInst, FreezeInst>(instruction)) return 0;
  if (isa<CastInst>(instruction) || instruction.isTerminator()) return 0.5;
  if (instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FDiv)
    return isa<ConstantInt>(instruction.getOperand(1)) ? 3 : 6;
  if (instruction.isAtomic()) return 20;
  const bool computes = isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction) &&
                        cast<CallInst>(instruction).arg_size() != 0;
  return computes ? 10 : 1;
}

bool isRepeatedForLanes(const Instruction& instruction) {
  if (instruction.isAtomic() || instruction.isVolatile()) return true;
  if (instruction.isIntDivRem()) return instruction.getType()->isIntegerTy(64);
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call != nullptr && !hasVectorForm(*call);
}

double vectorCost(const Instruction& instruction, const Shapes& shapes) {
  const double lanes = shapes.lanes();
  const double once = scalarCost(instruction);
  if (!shapes.of(&instruction).varies) return once;
  if (isRepeatedForLanes(instruction)) return lanes * (once + 1);
  const Value* pointer = getLoadStorePointerOperand(&instruction);
  Type* type = pointer != nullptr && isa<StoreInst>(instruction)
                   ? instruction.getOperand(0)->getType()
                   : instruction.getType();
  if (type->isVoidTy()) type = Type::getInt32Ty(type->getContext());
  const auto bytes = static_cast<int64_t>(instruction.getDataLayout().getTypeStoreSize(type));
  const double registers = std::max(1.0, lanes * std::max<int64_t>(bytes, 4) / kRegisterBytes);
  if (pointer == nullptr) return registers * once;
  const Shape address = shapes.of(pointer);
  if (address.varies) return lanes * 2.5;
  return address.stride == bytes ? registers : lanes * 1.25;
}

double weightOf(const BasicBlock* block, const LoopInfo& loops) {
  return std::pow(kTripsOfLoop, loops.getLoopDepth(block));
}

bool branchesOnData(const BasicBlock* block, const Shapes& shapes) {
  const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
  return branch != nullptr && branch->isConditional() &&
         dependsOnData(branch->getCondition(), shapes);
}

// The blocks of a detour. The branch's own is among them only if a loop leads back to it.
ArrayRef<BasicBlock*> blocksOfDetour(const Fork& fork) {
  const bool loopsBack = any_of(predecessors(fork.blocks.front()), [&](const BasicBlock* from) {
    return is_contained(fork.blocks, from);
  });
  return ArrayRef(fork.blocks).drop_front(loopsBack ? 0 : 1);
}

bool canMask(const Fork& fork) {
  return all_of(blocksOfDetour(fork),
                [](const BasicBlock* each) { return all_of(*each, isMaskable); });
}

// Whether the next trip's address waits for this load, as in a search. Lanes wait together.
bool isChased(const Instruction& instruction, const Loop* loop) {
  if (!isa<LoadInst>(instruction) || loop == nullptr) return false;
  SmallSetVector<const Value*, 16> sources;
  sources.insert(instruction.getOperand(0));
  for (size_t next = 0; next < sources.size(); ++next) {
    const auto* source = dyn_cast<Instruction>(sources[next]);
    if (source != nullptr && loop->contains(source))
      sources.insert(source->value_op_begin(), source->value_op_end());
  }
  return sources.contains(&instruction);
}

// About half the lanes run each block, and a CPU guesses their branches wrong half of the time.
bool gainsFromMasks(const Fork& fork, const Shapes& shapes, const LoopInfo& loops) {
  const double lanes = shapes.lanes();
  double scalar = weightOf(fork.join, loops) * lanes * kWrongGuessCost / 2;
  double masked = 0;
  for (const BasicBlock* block : blocksOfDetour(fork)) {
    const Loop* loop = loops.getLoopFor(block);
    const bool isGuessed =
        branchesOnData(block, shapes) && (loop == nullptr || !loop->isLoopExiting(block));
    double ofLane = isGuessed ? kWrongGuessCost / 2 : 0;
    double ofVector = kMaskCost;
    for (const Instruction& instruction : *block) {
      const Value* pointer = getLoadStorePointerOperand(&instruction);
      const bool isGather = pointer != nullptr && !shapes.of(pointer).isUniform();
      ofLane += isGather && isChased(instruction, loop) ? kChaseCost : scalarCost(instruction);
      ofVector += isGather ? (isa<StoreInst>(instruction) ? 4 : 3) * lanes
                           : vectorCost(instruction, shapes);
    }
    scalar += weightOf(block, loops) * ofLane * lanes / 2;
    masked += weightOf(block, loops) * ofVector;
  }
  return masked < scalar;
}

Estimate estimate(const Shapes& shapes, const LoopInfo& loops) {
  SmallPtrSet<const BasicBlock*, 32> parted;
  for (const auto& [block, fork] : shapes.forks()) {
    const bool isTail = block->getSingleSuccessor() != nullptr;
    if (isTail ||
        (branchesOnData(block, shapes) && !(canMask(fork) && gainsFromMasks(fork, shapes, loops))))
      parted.insert(fork.blocks.begin() + 1, fork.blocks.end());
  }
  Estimate total;
  SmallPtrSet<const BasicBlock*, 32> joins;
  for (const auto& [block, fork] : shapes.forks()) {
    // Forks with one join often share a detour. Masks make it several times as long.
    const double growth = branchesOnData(block, shapes) ? 3 : 1;
    total.size += kLargestOperation;
    if (!joins.insert(fork.join).second) continue;
    for (const BasicBlock* copied : blocksOfDetour(fork)) total.size += growth * copied->size();
  }
  for (const BasicBlock* block : shapes.blocks()) {
    const double weight = weightOf(block, loops);
    for (const Instruction& instruction : *block) {
      if (isBarrier(instruction)) {
        total.barrier += weight;
        continue;
      }
      const bool waits =
          shapes.of(&instruction).varies && isChased(instruction, loops.getLoopFor(block));
      const double scalar =
          weight * shapes.lanes() * (waits ? kChaseCost : scalarCost(instruction));
      total.scalar += scalar;
      const double vector = weight * vectorCost(instruction, shapes);
      total.vector += vector;
      total.size += std::min(vector / weight, isRepeatedForLanes(instruction) ? 2.0 * shapes.lanes()
                                                                              : kLargestOperation);
      if (!parted.contains(block)) continue;
      total.parted += scalar;
      total.masked += vector;
    }
  }
  return total;
}

uint32_t lanesThatFit(Translation& translation, uint32_t rowLength) {
  Function& kernel = *translation.kernel;
  uint32_t lanes = std::min(translation.profile.maxLanes, 1U << countr_zero(rowLength));
  uint64_t privateBytes = 0;
  for (const AllocaInst* slot : instructionsOf<AllocaInst>(kernel))
    privateBytes += *slot->getAllocationSize(kernel.getDataLayout());
  const uint32_t copies = any_of(kernel, hasBarrier) ? maxBlockSize(translation) : lanes;
  if (lanes < kFewestLanes || privateBytes * copies > kMostPrivateBytes) return 1;
  const bool isForced = translation.profile.vectors == Vectors::Always;
  return !isForced && any_of(instructionsOf<LoadInst>(kernel), isDouble) ? std::min(lanes, 8U)
                                                                         : lanes;
}

// Lanes that walk rows a multiple of 2 KiB apart compete for the same few sets of a CPU's cache.
uint32_t lanesThatCacheHolds(const Shapes& shapes, const LoopInfo& loops) {
  constexpr int64_t kBytesOfWay = 4096;
  constexpr double kWays = 8;
  DenseMap<const Value*, double> waysOfArray;
  for (const BasicBlock* block : shapes.blocks()) {
    if (loops.getLoopFor(block) == nullptr) continue;
    for (const Instruction& instruction : *block) {
      const Value* pointer = getLoadStorePointerOperand(&instruction);
      const int64_t stride = shapes.of(pointer).stride;
      if (stride != 0 && stride % (kBytesOfWay / 2) == 0)
        waysOfArray[arrayOf(pointer)] = stride % kBytesOfWay == 0 ? 1 : 0.5;
    }
  }
  double ways = 0;
  for (const double each : make_second_range(waysOfArray)) ways += each;
  uint32_t lanes = shapes.lanes();
  while (lanes > kFewestLanes && lanes * ways > kWays) lanes /= 2;
  return lanes;
}

bool beatsDriver(const Estimate& cost, Vectors rule, uint32_t lanes) {
  if (rule == Vectors::IfFasterThanLoops)
    return cost.barrier != 0 || cost.vector + cost.parted / 2 < cost.scalar;
  // Such a driver runs with masks what is left to scalars here, but is slow at barriers.
  const double lost = (cost.parted - cost.masked) / 2;
  const double gained = cost.vector / 2 + cost.barrier * lanes * kBarrierCost;
  return lost < gained && cost.size < kLargestVectorCode;
}

}  // namespace

uint32_t chooseLanes(Translation& translation) {
  const Profile& profile = translation.profile;
  Function& kernel = *translation.kernel;
  const auto& block = translation.facts.block;
  const auto* row = find_if(block, [](uint32_t extent) { return extent > 1; });
  if (profile.vectors == Vectors::Never || profile.has(Quirk::NoVectors) || row == block.end() ||
      profile.addressBits != 64 || kernel.getInstructionCount() > kLargestKernel) {
    return 1;
  }
  const uint32_t lanes = lanesThatFit(translation, *row);
  if (lanes == 1 || profile.vectors == Vectors::Always) return lanes;

  const auto seed = [&](const Instruction& instruction) -> std::optional<Shape> {
    const std::optional<IndexRead> read = asIndexRead(instruction);
    if (read && read->index == Index::Thread && &block[read->dimension] == row)
      return laneCounter(lanes);
    if (isa<AllocaInst>(instruction)) return Shape{.stride = sizeof(float)};
    return std::nullopt;
  };
  Shapes shapes({&kernel.getEntryBlock(), nullptr, lanes, seed});
  const LoopInfo loops{DominatorTree(kernel)};
  shapes.findForks(PostDominatorTree(kernel), loops);
  const Estimate cost = estimate(shapes, loops);
  return beatsDriver(cost, profile.vectors, lanes) ? lanesThatCacheHolds(shapes, loops) : 1;
}

BlockSet forksToMask(const Translation& translation, const Shapes& shapes, const LoopInfo& loops) {
  BlockSet masked;
  for (const auto& [block, fork] : shapes.forks()) {
    if (branchesOnData(block, shapes) && canMask(fork) &&
        (translation.profile.vectors == Vectors::Always || gainsFromMasks(fork, shapes, loops))) {
      masked.insert(block);
    }
  }
  return masked;
}

bool Budget::affords(const Shapes& shapes, const LoopInfo& loops) {
  if (translation_.profile.vectors == Vectors::Always) return true;
  const Estimate cost = estimate(shapes, loops);
  if (cost.vector + cost.parted / 4 >= cost.scalar || spent_ + cost.size > kLargestVectorCode)
    return false;
  spent_ += cost.size;
  return true;
}

}  // namespace cocl

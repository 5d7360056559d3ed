#include "translator/support/divergence.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>

#include "translator/support/memory.h"
#include "translator/support/sync.h"

using namespace llvm;

namespace cocl {
namespace {

class RegionFinder {
 public:
  RegionFinder(Function& kernel, BasicBlock* exit)
      : dominators_(kernel), postDominators_(kernel), exit_(exit) {}

  // Where the ways out of `block` meet again. Those of an endless loop never do.
  BasicBlock* joinOf(BasicBlock* block) const {
    return orExit(postDominators_.getNode(block)->getIDom()->getBlock());
  }

  // The region from `entry` to `exit`, or the smallest around it.
  DivergentRegion grow(BasicBlock* entry, BasicBlock* exit) const {
    for (;;) {
      const SmallVector<BasicBlock*> inside =
          blocksFrom(entry, [&](BasicBlock* block) { return block == exit; });
      DivergentRegion region = {entry, exit, {inside.begin(), inside.end()}};
      BasicBlock* top = entry;
      for (BasicBlock* block : inside) top = dominators_.findNearestCommonDominator(top, block);
      const auto isInside = [&](BasicBlock* block) { return region.blocks.contains(block); };
      if (top == entry && any_of(predecessors(entry), isInside))
        top = dominators_.getNode(entry)->getIDom()->getBlock();
      BasicBlock* bottom = meet(exit, top);
      for (BasicBlock* block : drop_begin(inside)) {
        // An edge from beyond the exit goes back into the region.
        for (BasicBlock* from : predecessors(block)) {
          if (!isInside(from) && dominators_.dominates(top, from))
            bottom = meet(bottom, joinOf(from));
        }
      }
      if (top == entry && bottom == exit) return region;
      entry = top;
      exit = bottom;
    }
  }

  DivergentRegion merge(const DivergentRegion& a, const DivergentRegion& b) const {
    return grow(dominators_.findNearestCommonDominator(a.entry, b.entry), meet(a.exit, b.exit));
  }

 private:
  BasicBlock* orExit(BasicBlock* block) const { return block != nullptr ? block : exit_; }
  BasicBlock* meet(BasicBlock* a, BasicBlock* b) const {
    return orExit(postDominators_.findNearestCommonDominator(a, b));
  }

  DominatorTree dominators_;
  PostDominatorTree postDominators_;
  BasicBlock* exit_;
};

}  // namespace

// A value at a uniform address is uniform unless it can change between two threads' reads. In
// shared memory that takes a race within the block; in global memory, only a write by another
// block.
BlockSet divergentBranches(Translation& translation) {
  Function& kernel = *translation.kernel;
  ValueSet sources;
  for (const Instruction* instruction : instructionsOf(kernel)) {
    const std::optional<IndexRead> read = asIndexRead(*instruction);
    if ((read && read->index == Index::Thread) || instruction->mayWriteToMemory())
      sources.insert(instruction);
  }
  const std::vector<Access> accesses = accessesOf(kernel);
  std::vector<Access> writes;
  for (const Access& access : accesses) {
    const auto isAlike = [&](const Access& other) { return other.objects == access.objects; };
    if (access.space == kPrivateSpace) sources.insert(access.instruction);
    if (access.writes && access.space == kGlobalSpace && none_of(writes, isAlike))
      writes.push_back(access);
  }
  const auto analyseWith = [&](bool distinctBuffers) {
    Translation trial = translation;
    trial.facts.distinctBuffers = distinctBuffers;
    ValueSet all = sources;
    for (const Access& access : accesses) {
      if (any_of(writes, [&](const Access& write) { return mayOverlap(trial, access, write); }))
        all.insert(access.instruction);
    }
    return spreadOf(kernel, all).branches;
  };
  BlockSet divergent = analyseWith(translation.facts.distinctBuffers);
  if (translation.facts.distinctBuffers && divergent != analyseWith(false))
    translation.plan.needsDistinctBuffers = true;
  return divergent;
}

std::vector<DivergentRegion> divergentRegions(Function& kernel, BasicBlock* exit,
                                              const BlockSet& divergent) {
  const RegionFinder finder(kernel, exit);
  std::vector<DivergentRegion> regions;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel)) {
    if (!divergent.contains(block) ||
        any_of(regions, [&](const auto& region) { return region.blocks.contains(block); }))
      continue;
    BasicBlock* join = finder.joinOf(block);
    if (none_of(blocksFrom(block, [&](BasicBlock* other) { return other == join; }), holdsSync))
      continue;

    DivergentRegion region = finder.grow(block, join);
    const auto overlaps = [&](const DivergentRegion& other) {
      return region.blocks.contains(other.entry) || other.blocks.contains(region.entry);
    };
    for (auto other = find_if(regions, overlaps); other != regions.end();
         other = find_if(regions, overlaps)) {
      region = finder.merge(region, *other);
      regions.erase(other);
    }
    regions.push_back(std::move(region));
  }
  return regions;
}

}  // namespace cocl

#include "translator/support/memory.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Operator.h>

#include "translator/support/opencl.h"
#include "translator/support/pointer_origins.h"

using namespace llvm;

namespace cocl {

Use* accessedPointer(Instruction& instruction) {
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
    return &instruction.getOperandUse(0);
  }
  return isa<StoreInst>(instruction) ? &instruction.getOperandUse(1) : nullptr;
}

const Value* arrayOf(const Value* pointer) { return getUnderlyingObject(pointer, /*MaxLookup=*/0); }

SmallVector<Use*> usesThroughOffsets(Value& pointer) {
  SmallVector<Use*> uses;
  for (Use& use : pointer.uses()) {
    if (isa<GEPOperator>(use.getUser())) {
      append_range(uses, usesThroughOffsets(*use.getUser()));
    } else {
      uses.push_back(&use);
    }
  }
  return uses;
}

SmallVector<const Use*> usesThroughMerges(const Value& pointer) {
  SmallVector<const Use*> uses;
  SmallSetVector<const Value*, 8> derived;
  derived.insert(&pointer);
  for (size_t next = 0; next < derived.size(); ++next) {
    for (const Use& use : derived[next]->uses()) {
      if (isa<GEPOperator, PHINode, SelectInst>(use.getUser())) {
        derived.insert(use.getUser());
      } else {
        uses.push_back(&use);
      }
    }
  }
  return uses;
}

SmallVector<const Use*> accessesThrough(const Value& pointer) {
  SmallVector<const Use*> accesses = usesThroughMerges(pointer);
  erase_if(accesses, [](const Use* use) {
    return isa<StoreInst, PtrToIntInst>(use->getUser()) && use->getOperandNo() == 0;
  });
  return accesses;
}

Type* accessedType(const Use& access) {
  if (const std::optional<Prototype> prototype = calledPrototype(*access.getUser())) {
    return prototype->parameters[access.getOperandNo()].scalar.irType(access->getContext());
  }
  return getLoadStoreType(access.getUser())->getScalarType();
}

SmallVector<const Value*, 2> objectsOf(const Value* pointer) {
  SmallVector<const Value*, 2> objects;
  SmallPtrSet<const Value*, 8> seen;
  SmallVector<const Value*> pending = {pointer};
  while (!pending.empty()) {
    const Value* value = pending.pop_back_val();
    if (isa<UndefValue, ConstantPointerNull>(value) || !seen.insert(value).second) continue;
    if (const auto* gep = dyn_cast<GEPOperator>(value)) {
      pending.push_back(gep->getPointerOperand());
    } else if (const auto sources = pointerSources(*value); !sources.empty()) {
      append_range(pending, sources);
    } else if (const auto* load = dyn_cast<LoadInst>(value)) {
      // Only fold-threads keeps typed pointers in memory, in private arrays of their own.
      for (const Use* use : usesThroughOffsets(*getUnderlyingObject(load->getOperand(0)))) {
        if (isa<StoreInst>(use->getUser())) pending.push_back(use->getUser()->getOperand(0));
      }
    } else {
      objects.push_back(value);
    }
  }
  return objects;
}

std::vector<Access> accessesOf(BasicBlock& block) {
  std::vector<Access> accesses;
  for (Instruction* instruction : make_pointer_range(block)) {
    const auto add = [&](const Value* pointer) {
      accesses.push_back({.instruction = instruction,
                          .space = pointer->getType()->getPointerAddressSpace(),
                          .objects = objectsOf(pointer),
                          .reads = !isa<StoreInst>(instruction),
                          .writes = !isa<LoadInst>(instruction)});
    };
    if (const Use* pointer = accessedPointer(*instruction)) {
      add(pointer->get());
    } else if (const auto* call = dyn_cast<CallInst>(instruction)) {
      for (const Value* argument : call->args()) {
        if (argument->getType()->isPointerTy()) add(argument);
      }
    }
  }
  return accesses;
}

std::vector<Access> accessesOf(Function& function) {
  std::vector<Access> accesses;
  for (BasicBlock& block : function) append_range(accesses, accessesOf(block));
  return accesses;
}

bool mayOverlap(Translation& translation, const Access& first, const Access& second) {
  using Kind = Parameter::Kind;
  if (first.space != second.space) return false;
  bool assumesDistinct = false;
  for (const Value* one : first.objects) {
    for (const Value* other : second.objects) {
      if (one == other) return true;
      const KernelParameter* a = translation.parameterOf(one);
      const KernelParameter* b = translation.parameterOf(other);
      if (a == nullptr || b == nullptr) continue;
      const auto isOfUser = [](Kind kind) {
        return kind == Kind::Buffer || kind == Kind::SlabBuffer;
      };
      if (!isOfUser(a->parameter.kind) || !isOfUser(b->parameter.kind)) continue;
      if (a->parameter.kind != Kind::Buffer || b->parameter.kind != Kind::Buffer ||
          !translation.facts.distinctBuffers) {
        return true;
      }
      assumesDistinct = true;
    }
  }
  translation.plan.needsDistinctBuffers |= assumesDistinct;
  return false;
}

}  // namespace cocl

// Where one work-item runs the whole block, nothing else can touch its shared memory, so atomic
// operations there become plain ones.
//
// Needs: vectorise-threads, which would let the lanes' plain operations overwrite each other.
//
//   old = atomic_add(p, v)   ->   old = *p; *p = old + v

#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "translator/support/memory.h"
#include "translator/support/opencl.h"
#include "translator/support/translation.h"

using namespace llvm;

namespace cocl {
namespace {

Value* updated(IRBuilderBase& builder, CallInst& call, const Prototype& prototype, Value* old) {
  const StringRef operation = StringRef(prototype.name).split('_').second;
  Value* operand = call.getArgOperand(1);
  if (operation == "cmpxchg")
    return builder.CreateSelect(builder.CreateICmpEQ(old, operand), call.getArgOperand(2), old);
  const bool isUnsigned = prototype.result.scalar.kind == ScalarType::Kind::Unsigned;
  const std::string name =
      (isUnsigned && (operation == "min" || operation == "max") ? "u" : "") + operation.str();
  for (unsigned code = AtomicRMWInst::FIRST_BINOP; code <= AtomicRMWInst::LAST_BINOP; ++code) {
    const auto each = static_cast<AtomicRMWInst::BinOp>(code);
    if (AtomicRMWInst::getOperationName(each) == name)
      return buildAtomicRMWValue(each, builder, old, operand);
  }
  internalError(call, "this atomic operation is unknown");
}

}  // namespace

void relaxAtomics(Translation& translation) {
  if (!translation.plan.hasOneWorkItem()) return;
  for (CallInst* call : instructionsOf<CallInst>(*translation.kernel)) {
    const std::optional<Prototype> prototype = calledPrototype(*call);
    if (!prototype || !prototype->name.starts_with("atom") ||
        prototype->parameters.front().space != kLocalSpace) {
      continue;
    }
    IRBuilder<> builder(call);
    Value* pointer = call->getArgOperand(0);
    LoadInst* old = builder.CreateLoad(call->getType(), pointer);
    Instruction* store = builder.CreateStore(updated(builder, *call, *prototype, old), pointer);
    // describe-memory has counted on the call to alias anything.
    for (Instruction* access : {static_cast<Instruction*>(old), store})
      access->setMetadata(kMayAliasMetadata, MDNode::get(call->getContext(), {}));
    replaceInstruction(call, old);
  }
}

}  // namespace cocl

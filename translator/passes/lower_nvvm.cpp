// Replaces NVVM's intrinsics with plain instructions, and puts in what the launch facts say about
// the shape of the block and the grid.
//
// Guarantees: of NVVM's intrinsics only the reads of the four index variables, the warp functions,
// the barriers that count and the tests of address space remain, unless one is not supported.
//
//   %n = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()   ->   256

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>

#include "translator/support/builtins.h"
#include "translator/support/meetings.h"
#include "translator/support/threads.h"
#include "translator/support/translation.h"

using namespace llvm;

namespace cocl {
namespace {

bool isInlinedFrom(const Instruction& instruction, StringRef header) {
  for (const DILocation* at = instruction.getDebugLoc(); at != nullptr; at = at->getInlinedAt()) {
    if (at->getFilename().ends_with(header)) return true;
  }
  return false;
}

class NvvmLowering {
 public:
  NvvmLowering(Translation& translation, Function& function)
      : translation_(translation), function_(function), builder_(function.getContext()) {}

  void run() {
    for (Instruction* instruction : instructionsOf(function_)) {
      builder_.SetInsertPoint(instruction);
      if (isa<FenceInst>(instruction)) {
        replaceInstruction(instruction, fence());
      } else if (auto* call = dyn_cast<IntrinsicInst>(instruction)) {
        if (isHint(*call)) {
          replaceInstruction(call, PoisonValue::get(builder_.getPtrTy()));
        } else if (Value* lowered = lower(*call)) {
          replaceInstruction(call, lowered);
        }
      }
    }
  }

 private:
  static bool isHint(const IntrinsicInst& call) {
    if (call.isAssumeLikeIntrinsic()) return call.getType()->isVoidTy() || call.use_empty();
    // A sleep may last any time from zero up.
    return calleeName(call) == "llvm.nvvm.nanosleep" ||
           call.getIntrinsicID() == Intrinsic::prefetch;
  }

  Value* lower(IntrinsicInst& call) {
    if (const std::optional<IndexRead> read = asIndexRead(call)) {
      return readIndex(translation_, builder_, *read);
    }
    StringRef name = calleeName(call);
    if (!name.consume_front("llvm.nvvm.")) return nullptr;
    if (name.consume_front("read.ptx.sreg.")) return readRegister(name, call);
    if (name.consume_front("atomic.")) return atomic(name, call);
    if (name.starts_with("membar.")) return fence();
    if (name == "bar.warp.sync") return warpBarrier(call.getArgOperand(0));
    // A numbered barrier without a thread count waits for the whole block.
    if (name == "barrier0" || name == "bar.sync" || name == "barrier.sync" || name == "barrier.n") {
      return createBarrier(builder_, Scope::Block);
    }
    if (name.starts_with("ldg.") || name.starts_with("ldu.")) {
      const Align alignment(cast<ConstantInt>(call.getArgOperand(1))->getZExtValue());
      return builder_.CreateAlignedLoad(call.getType(), call.getArgOperand(0), alignment);
    }
    return nullptr;
  }

  Value* warpBarrier(const Value* mask) {
    CallInst* barrier = createBarrier(builder_, Scope::Warp);
    if (isa<Constant>(mask) && cast<Constant>(mask)->isAllOnesValue())
      barrier->addFnAttr(Attribute::get(barrier->getContext(), kWholeWarpAttribute));
    return barrier;
  }

  Value* fence() { return callBuiltin(builder_, "cocl_fence", {}); }

  Value* lane() { return builder_.CreateAnd(threadNumber(translation_, builder_), kWarpSize - 1); }

  Value* readRegister(StringRef name, Instruction& read) {
    if (name == "warpsize") return builder_.getInt32(kWarpSize);
    if (name == "laneid") return lane();
    if (name == "warpid") {
      return builder_.CreateUDiv(threadNumber(translation_, builder_),
                                 builder_.getInt32(kWarpSize));
    }
    if (name == "nwarpid") return builder_.getInt32(kMaxBlockSize / kWarpSize);
    if (name == "clock" || name == "clock64" || name == "globaltimer") return tick(read);
    if (!name.consume_front("lanemask.")) return nullptr;

    Value* own = builder_.CreateShl(builder_.getInt32(1), lane());
    if (name == "eq") return own;
    Value* lower = builder_.CreateSub(own, builder_.getInt32(1));
    if (name == "le" || name == "gt") lower = builder_.CreateOr(lower, own);
    return name.starts_with("l") ? lower : builder_.CreateNot(lower);
  }

  // OpenCL has no clock. A counter serves as a seed and lets a loop that waits on it end.
  Value* tick(Instruction& read) {
    constexpr uint64_t kTicksPerRead = 1000;
    // libcu++ reads it only to choose how long a waiting thread sleeps.
    if (translation_.kernel == nullptr && !isInlinedFrom(read, "__threading_support")) {
      translation_.warning(read, "OpenCL has no device clock: this counts its calls, not time");
    }
    Type* wide = builder_.getInt64Ty();
    if (clock_ == nullptr) {
      IRBuilder<> top(&function_.getEntryBlock().front());
      clock_ = top.CreateAlloca(wide, nullptr, kSourceNamePrefix + "ticks");
      top.CreateStore(top.getInt64(0), clock_);
    }
    Value* now =
        builder_.CreateAdd(builder_.CreateLoad(wide, clock_), builder_.getInt64(kTicksPerRead));
    builder_.CreateStore(now, clock_);
    return builder_.CreateTrunc(now, read.getType());
  }

  Value* atomic(StringRef name, IntrinsicInst& call) {
    constexpr AtomicOrdering kOrder = AtomicOrdering::Monotonic;
    name.consume_front("load.");
    const StringRef operation = name.split('.').first;
    Value* pointer = call.getArgOperand(0);
    Value* operand = call.getArgOperand(1);
    if (operation == "cas") {
      return builder_.CreateExtractValue(
          builder_.CreateAtomicCmpXchg(pointer, operand, call.getArgOperand(2), {}, kOrder, kOrder),
          0);
    }
    const bool isFloat = call.getType()->isFloatingPointTy();
    const auto kind = StringSwitch<AtomicRMWInst::BinOp>(operation)
                          .Case("add", isFloat ? AtomicRMWInst::FAdd : AtomicRMWInst::Add)
                          .Case("exch", AtomicRMWInst::Xchg)
                          .Case("inc", AtomicRMWInst::UIncWrap)
                          .Case("dec", AtomicRMWInst::UDecWrap)
                          .Case("and", AtomicRMWInst::And)
                          .Case("or", AtomicRMWInst::Or)
                          .Case("xor", AtomicRMWInst::Xor)
                          // The scoped min and max do not say whether they are signed.
                          .Default(AtomicRMWInst::BAD_BINOP);
    if (kind == AtomicRMWInst::BAD_BINOP) return nullptr;
    return builder_.CreateAtomicRMW(kind, pointer, operand, {}, kOrder);
  }

  Translation& translation_;
  Function& function_;
  IRBuilder<> builder_;
  AllocaInst* clock_ = nullptr;
};

}  // namespace

void lowerNvvm(Translation& translation) {
  for (Function* function : definedFunctions(translation.module)) {
    NvvmLowering(translation, *function).run();
  }
}

}  // namespace cocl

#include "translator/container.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <numeric>

#include "translator/interface/format_error.h"
#include "translator/interface/framing.h"
#include "translator/support/llvm_passes.h"
#include "translator/support/sync.h"
#include "translator/translator.h"

namespace cocl {
namespace {

using llvm::dyn_cast;
using llvm::isa;

// On average. Reading past this many adds under a millisecond to a first launch.
constexpr size_t kKernelsInPart = 128;

class VariableWriter {
 public:
  explicit VariableWriter(llvm::GlobalVariable& variable)
      : source_(variable), layout_(variable.getParent()->getDataLayout()) {}

  Variable run() {
    result_.name = source_.getName();
    result_.size = layout_.getTypeAllocSize(source_.getValueType());
    result_.alignment = layout_.getPreferredAlign(&source_).value();
    result_.isManaged = source_.getSection() == kManagedSection;
    write(source_.getInitializer(), 0);
    return std::move(result_);
  }

 private:
  void writeBits(const llvm::APInt& bits, uint64_t at) {
    const unsigned size = llvm::divideCeil(bits.getBitWidth(), 8);
    result_.initialBytes.resize(std::max<size_t>(result_.initialBytes.size(), at + size));
    llvm::StoreIntToMemory(bits, &result_.initialBytes[at], size);
  }

  void write(llvm::Constant* value, uint64_t at) {
    if (value->isNullValue() || isa<llvm::UndefValue>(value)) return;
    llvm::Type* type = value->getType();
    if (const auto* number = dyn_cast<llvm::ConstantInt>(value)) {
      writeBits(number->getValue(), at);
    } else if (const auto* real = dyn_cast<llvm::ConstantFP>(value)) {
      writeBits(real->getValue().bitcastToAPInt(), at);
    } else if (auto* fields = dyn_cast<llvm::StructType>(type)) {
      for (const auto [i, offset] :
           enumerate(layout_.getStructLayout(fields)->getMemberOffsets())) {
        write(value->getAggregateElement(i), at + offset);
      }
    } else if (type->isArrayTy() || type->isVectorTy()) {
      for (unsigned i = 0; llvm::Constant* element = value->getAggregateElement(i); ++i) {
        write(element, at + i * layout_.getTypeAllocSize(element->getType()));
      }
    } else if (const auto* expression = dyn_cast<llvm::ConstantExpr>(value);
               expression != nullptr && expression->isCast()) {
      write(expression->getOperand(0), at);
    } else {
      llvm::APInt addend(64, 0);
      const auto* target =
          type->isPointerTy() ? dyn_cast<llvm::GlobalVariable>(
                                    value->stripAndAccumulateConstantOffsets(layout_, addend, true))
                              : nullptr;
      if (target == nullptr) internalError(source_, "cannot lay out the initial value");
      result_.relocations.push_back(
          {.offset = at, .target = target->getName().str(), .addend = addend.getSExtValue()});
    }
  }

  llvm::GlobalVariable& source_;
  const llvm::DataLayout& layout_;
  Variable result_;
};

void findShared(const llvm::User& user, llvm::SmallPtrSetImpl<const llvm::GlobalVariable*>& found) {
  for (const llvm::Value* operand : user.operand_values()) {
    const auto* variable = dyn_cast<llvm::GlobalVariable>(operand);
    if (variable != nullptr && variable->getAddressSpace() == kLocalSpace) found.insert(variable);
    if (const auto* expression = dyn_cast<llvm::ConstantExpr>(operand))
      findShared(*expression, found);
  }
}

KernelInfo describe(llvm::Function& kernel) {
  const llvm::DataLayout& layout = kernel.getDataLayout();
  KernelInfo info;
  info.name = kernel.getName();
  info.displayName = llvm::demangle(kernel.getName());
  info.maxThreadsPerBlock = kernel.getFnAttributeAsParsedInteger(kLaunchBoundAttribute);
  info.architecture =
      kernel.getFnAttributeAsParsedInteger(kArchitectureAttribute, info.architecture);
  uint64_t end = 0;
  for (const llvm::Argument& argument : kernel.args()) {
    const bool isCopy = argument.hasByValAttr();
    llvm::Type* type = isCopy ? argument.getParamByValType() : argument.getType();
    const llvm::MaybeAlign stated = isCopy ? argument.getParamAlign() : std::nullopt;
    info.argumentSizes.push_back(layout.getTypeAllocSize(type));
    info.argumentOffsets.push_back(alignTo(end, layout.getValueOrABITypeAlignment(stated, type)));
    end = info.argumentOffsets.back() + info.argumentSizes.back();
  }
  info.synchronisesGrid = any_of(instructionsOf(kernel), [](const llvm::Instruction* each) {
    return calleeName(*each) == kGridSyncFunction;
  });
  llvm::SmallPtrSet<const llvm::GlobalVariable*, 8> shared;
  for (const llvm::Instruction* instruction : instructionsOf(kernel))
    findShared(*instruction, shared);
  for (const llvm::GlobalVariable* variable : shared) {
    if (!variable->isDeclaration())
      info.staticSharedBytes += layout.getTypeAllocSize(variable->getValueType());
  }
  return info;
}

// The most that any NVIDIA GPU with cocl's compute capability takes.
void checkLimits(Translation& translation, llvm::Function& kernel, const KernelInfo& info) {
  const auto check = [&](const char* what, uint64_t bytes, uint64_t limit) {
    if (bytes <= limit) return;
    translation.error(kernel, what + (" " + llvm::Twine(bytes)) + " bytes, and the limit is " +
                                  llvm::Twine(limit));
  };
  check("the arguments take",
        std::accumulate(info.argumentSizes.begin(), info.argumentSizes.end(), uint64_t{0}), 32764);
  check("the shared variables take", info.staticSharedBytes, uint64_t{96} * 1024);
  for (const llvm::AllocaInst* slot : instructionsOf<llvm::AllocaInst>(kernel)) {
    if (const auto bytes = slot->getAllocationSize(kernel.getDataLayout()))
      check("a local variable takes", *bytes, uint64_t{512} * 1024);
  }
}

void dropUnused(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.isDeclaration()) variable.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  runLlvmPasses(module, "globaldce");
}

std::vector<uint8_t> bitcodeOf(const llvm::Module& module) {
  llvm::SmallVector<char> bitcode;
  llvm::raw_svector_ostream out(bitcode);
  WriteBitcodeToFile(module, out);
  return {bitcode.begin(), bitcode.end()};
}

std::unique_ptr<llvm::Module> copyWithOnly(const llvm::Module& module,
                                           const std::vector<KernelInfo>& kernels) {
  llvm::DenseSet<const llvm::Function*> wanted;
  for (const KernelInfo& kernel : kernels) wanted.insert(module.getFunction(kernel.name));
  llvm::ValueToValueMapTy copies;
  auto copy = CloneModule(module, copies, [&](const llvm::GlobalValue* value) {
    const auto* function = dyn_cast<llvm::Function>(value);
    return function == nullptr || !isKernel(*function) || wanted.contains(function);
  });
  copies.clear();
  dropUnused(*copy);
  return copy;
}

std::string encodeInParts(const llvm::Module& module, Module whole) {
  std::vector<Module> parts(
      std::max<size_t>(llvm::divideCeil(whole.kernels.size(), kKernelsInPart), 1));
  parts.front().variables = std::move(whole.variables);
  for (const auto [position, kernel] : llvm::enumerate(whole.kernels))
    parts[partNumberOf(kernel.name, parts.size())].kernels.emplace_back(kernel).position = position;
  std::vector<std::string> encoded;
  for (Module& part : parts) {
    part.bitcode =
        parts.size() == 1 ? bitcodeOf(module) : bitcodeOf(*copyWithOnly(module, part.kernels));
    encoded.push_back(encodeModule(part));
  }
  return encodeBundle(encoded);
}

}  // namespace

std::string packModule(Translation& translation) {
  llvm::Module& module = translation.module;
  Module packed;
  for (llvm::Function& function : module) {
    if (isKernel(function))
      checkLimits(translation, function, packed.kernels.emplace_back(describe(function)));
    function.removeFnAttr(kArchitectureAttribute);  // It is no part of a kernel's fingerprint.
  }
  for (llvm::CallBase* call : instructionsOf<llvm::CallBase>(module))
    call->removeFnAttr(kArchitectureAttribute);
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.hasName()) variable.setName("constant");
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration() || variable.getAddressSpace() == kLocalSpace) continue;
    packed.variables.push_back(VariableWriter(variable).run());
    // The translator has no use for a value that may change.
    if (!variable.isConstant())
      variable.setInitializer(llvm::Constant::getNullValue(variable.getValueType()));
  }
  return encodeInParts(module, std::move(packed));
}

std::unique_ptr<llvm::Module> unpackKernel(std::string_view container, llvm::StringRef kernel,
                                           llvm::LLVMContext& context) {
  const auto require = [](llvm::Error error) {
    if (error) throw FormatError("cannot read the device code: " + toString(std::move(error)));
  };
  auto loaded = getLazyBitcodeModule({bitcodeFor(container, kernel), "module"}, context);
  require(loaded.takeError());
  std::unique_ptr<llvm::Module> module = std::move(*loaded);
  const llvm::Function* wanted = module->getFunction(kernel);
  if (wanted == nullptr || !isKernel(*wanted))
    throw FormatError("the device code has no kernel " + llvm::demangle(kernel));
  for (llvm::Function& function : *module) {
    if (&function != wanted && isKernel(function)) function.deleteBody();
  }
  require(module->materializeAll());
  dropUnused(*module);  // Each later step would walk what the other kernels left.
  return module;
}

}  // namespace cocl

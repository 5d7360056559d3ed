// The two pipelines, from top to bottom. COCL_PRINT_AFTER=PASS (or `all`) prints the IR after a
// pass.

#include "translator/pipeline.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "translator/container.h"
#include "translator/crash_report.h"
#include "translator/emit/program.h"
#include "translator/interface/format_error.h"
#include "translator/passes/passes.h"
#include "translator/support/fingerprint.h"
#include "translator/translator.h"

namespace cocl {
namespace {

using Pass = void (*)(Translation&);

struct NamedPass {
  Pass pass;
  llvm::StringLiteral name;
};

constexpr std::array kPasses = {
#define COCL_PASS(function, name) NamedPass{function, name},
#include "translator/passes/passes.def"
#undef COCL_PASS
};

// Stops at the first pass that reports an error.
void run(Translation& translation, std::initializer_list<Pass> passes) {
  static const std::string kPrintAfter =
      llvm::sys::Process::GetEnv("COCL_PRINT_AFTER").value_or("");
  for (const Pass pass : passes) {
    if (translation.failed()) return;
    const llvm::StringRef name = std::ranges::find(kPasses, pass, &NamedPass::pass)->name;
    CrashReport::enter(name, translation);
    pass(translation);
    if (kPrintAfter == name || kPrintAfter == "all") {
      llvm::errs() << "; After " << name << "\n" << translation.module;
    }
    // A malformed module could be printed as code that builds, and is wrong.
    if (translation.kernel != nullptr && verifyModule(translation.module, &llvm::errs())) {
      llvm::report_fatal_error(name + " left invalid IR", /*gen_crash_diag=*/false);
    }
  }
}

bool hasDeviceFunctions(llvm::Module& module) {
  return !all_of(definedFunctions(module),
                 [](const llvm::Function* each) { return isKernel(*each); });
}

bool hasInlinePtx(llvm::Module& module) {
  return any_of(instructionsOf<llvm::CallInst>(module), std::mem_fn(&llvm::CallInst::isInlineAsm));
}

// What does not depend on the device. Its result is what users' object files keep.
void runPortablePasses(Translation& translation) {
  // These read Clang's output as it is, before optimisation loses what they look for.
  run(translation, {markKernels, unpackPrintf, nameValues, clampShifts, saturateConversions});

  // Inlining first makes many calls direct. Most modules are only kernels after it.
  run(translation, {inlineFunctions, lowerIndirectCalls});
  if (hasDeviceFunctions(translation.module)) run(translation, {inlineFunctions});
  run(translation, {simplify});
  if (hasInlinePtx(translation.module)) run(translation, {lowerPtx, simplify});
  if (hasDeviceFunctions(translation.module)) run(translation, {removeRecursion, simplify});
  run(translation, {cleanUp, restoreConversions});
}

// Lowers a copy far enough to find all that cannot be translated.
bool isTranslatable(const llvm::Module& module) {
  const std::unique_ptr<llvm::Module> copy = CloneModule(module);
  Translation translation(*copy);
  run(translation, {linkLibrary, lowerNvvm, checkSupport});
  return !translation.failed();
}

void runDevicePasses(Translation& translation) {
  // With the block's shape known, more loops unroll and more indices become constants.
  run(translation,
      {narrowDoubles, linkLibrary, inlineFunctions, lowerNvvm, copyArguments, simplify});

  // All memory traffic must be scalar loads, stores and atomics before pointers are given spaces.
  run(translation, {lowerMemoryIntrinsics, splitAggregates, lowerArguments, lowerPrintf,
                    expandAtomics, splitAggregates, exposePointers});

  // The barriers that the next passes add are not the source's, and never meet across branches.
  run(translation, {interleaveArms, mergeSyncs});

  // Checks put each access in a branch, where sync-volatile could no longer see its neighbours.
  run(translation, {syncUpdates, syncVolatile, syncExchanges, syncBroadcasts, syncLeaders});
  if (translation.profile.checksMemory) run(translation, {checkMemory});
  run(translation, {serialiseWarps});

  // These add shared arrays, which count when spill-shared decides what fits. A block takes its
  // slot before its ticket, so that the earliest block is never the one that waits for a slot.
  run(translation, {orderBlocks, combineShuffles, lowerWarps, splitAggregates, exposePointers,
                    spillShared, resolvePointers, lockWideAccesses, cleanUp, hoistAccesses});

  // Uniformity is known only now that each access has its space. Folding needs uniform barriers.
  run(translation, {structureFlow, predicateFlow, pruneBarriers, foldThreads, cleanUp});

  // No more InstCombine from here on: it would bring back what these remove.
  run(translation, {structureFlow, expandIntrinsics, splitAggregates, splitAccesses,
                    promoteIntegers, splitWideIntegers, softenDoubles, splitWideComparisons,
                    selectBuiltins, splitAggregates, structureFlow});

  if (translation.profile.has(Quirk::PrivateLocals)) run(translation, {pinShared});
  if (translation.profile.has(Quirk::UniformJoins)) run(translation, {varyJoins});
  if (translation.profile.has(Quirk::LostNegations)) run(translation, {hideNegations});
  if (translation.profile.has(Quirk::MiscountedLoops)) run(translation, {hideWrappingCounters});
  if (translation.profile.has(Quirk::NarrowComparisons)) run(translation, {widenComparisons});
  if (translation.profile.has(Quirk::LostLoopResults)) run(translation, {storeLoopResults});

  // These describe the final code to the printer.
  run(translation, {bindParameters, describeBuffers, describeMemory, typePointers});
  // A printed `restrict` slows Intel's CPU runtime.
  if (!translation.profile.isCpu) run(translation, {markConstantBuffers});

  // Vectors come last, so that no other pass need know of them.
  if (translation.lanes > 1) run(translation, {vectoriseThreads, structureFlow});
  run(translation, {relaxAtomics});
}

}  // namespace

bool runNamedPass(Translation& translation, llvm::StringRef name) {
  const auto* const found = std::ranges::find(kPasses, name, &NamedPass::name);
  if (found != kPasses.end()) run(translation, {found->pass});
  return found != kPasses.end();
}

std::optional<std::string> compileModule(std::string_view ir) {
  const CrashReport report("--compile ", "", ir);
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const std::unique_ptr<llvm::Module> module = parseIR({ir, "device code"}, problem, context);
  if (module == nullptr) {
    problem.print("cocl", llvm::errs());
    return std::nullopt;
  }
  Translation translation(*module);
  runPortablePasses(translation);
  if (translation.failed() || !isTranslatable(*module)) return std::nullopt;
  CrashReport::enter("packing", translation);
  std::string container = packModule(translation);
  if (translation.failed()) return std::nullopt;
  return container;
}

std::optional<std::string> translateKernel(std::string_view container, const Request& request) {
  const CrashReport report("", encodeRequest(request) + "\n", container);
  try {
    llvm::LLVMContext context;
    const std::unique_ptr<llvm::Module> module = unpackKernel(container, request.kernel, context);
    Translation translation(*module);
    translation.kernel = module->getFunction(request.kernel);
    if (request.product == Product::Ir) return irOfKernel(*translation.kernel);
    if (request.product == Product::Fingerprint) return fingerprintOf(*translation.kernel);
    translation.profile = request.profile;
    translation.facts = request.facts;
    runDevicePasses(translation);
    if (translation.failed()) return std::nullopt;
    CrashReport::enter("printing", translation);
    return printProgram(translation);
  } catch (const FormatError& error) {
    llvm::errs() << "cocl: error: " << error.what() << "\n";
    return std::nullopt;
  }
}

}  // namespace cocl

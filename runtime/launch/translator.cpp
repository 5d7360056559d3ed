#include "runtime/launch/translator.h"

#include <cstdio>
#include <system_error>
#include <utility>

#include "runtime/debug/trace.h"
#include "runtime/support/error.h"
#include "runtime/support/process.h"
#include "translator/interface/framing.h"
#include "translator/interface/launch_plan.h"

namespace cocl {
namespace {

// In an answer, this parts the warnings from the source, so a warm cache repeats them.
constexpr char kSeparator = '\0';

constexpr uint32_t kDefaultTimeoutSeconds = 600;

std::string howItEnded(const ProcessResult& result) {
  if (result.signal) return "was killed by signal " + std::to_string(*result.signal);
  if (result.exitStatus.value_or(0) == 0) return "gave no kernel";
  return "exited with status " + std::to_string(result.exitStatus.value_or(0));
}

}  // namespace

std::filesystem::path installedTranslator() { return installedProgram("cocl-translate"); }

Translator::Translator(std::filesystem::path program, const Settings& settings, DiskCache& cache)
    : program_(std::move(program)),
      timeLimit_(settings.translatorTimeout.value_or(kDefaultTimeoutSeconds)),
      cache_(cache) {}

// Reading the whole program to hash it would slow every warm start.
std::string Translator::identity() const {
  const auto time = std::filesystem::last_write_time(program_).time_since_epoch();
  return std::to_string(std::filesystem::file_size(program_)) + " " +
         std::to_string(static_cast<int64_t>(time.count()));
}

std::string Translator::run(const std::string& input, Product product,
                            const std::string& displayName) const {
  const HostSpan span("translate", displayName);
  const ProcessResult result = runProcess(program_, input, timeLimit_);
  if (result.timedOut) {
    throw Error(cudaErrorInvalidPtx, "cocl-translate was stopped after " +
                                         std::to_string(timeLimit_.count()) + " s on " +
                                         displayName + ". COCL_TRANSLATOR_TIMEOUT sets that limit");
  }
  if (result.exitStatus == kExitRefused) {
    throw Error(cudaErrorNoKernelImageForDevice,
                "cannot run " + displayName + " on this device:\n" + result.errors);
  }
  const bool isWhole =
      product == Product::OpenCl ? findPlan(result.output).has_value() : !result.output.empty();
  if (result.signal || result.exitStatus.value_or(0) != 0 || !isWhole) {
    throw Error(cudaErrorInvalidPtx, "internal error: cocl-translate " + howItEnded(result) +
                                         " while translating " + displayName + "\n" +
                                         result.errors);
  }
  return result.errors + kSeparator + result.output;
}

std::string Translator::translate(const Request& request, std::string_view container,
                                  const std::string& displayName) {
  const std::string line = encodeRequest(request) + "\n";
  const std::string_view part = partFor(container, request.kernel);
  std::optional<std::string> answer;
  try {
    const std::string key = cacheKey({"translation", identity(), containerHash(part), line});
    answer = cache_.load(key);
    if (!answer) {
      answer = run(line + std::string(part), request.product, displayName);
      cache_.store(key, *answer);
    }
  } catch (const std::system_error& error) {
    throw Error(cudaErrorJitCompilerNotFound,
                "cannot run " + program_.string() + ": " + error.code().message());
  }
  const size_t separator = answer->rfind(kSeparator);
  if (separator == std::string::npos) return *answer;
  std::fwrite(answer->data(), 1, separator, stderr);
  return answer->substr(separator + 1);
}

}  // namespace cocl

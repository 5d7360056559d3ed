// Running the translator and caching its answers. Shell scripts play its part.
#include "runtime/launch/translator.h"

#include <gtest/gtest.h>

#include <csignal>
#include <fstream>

#include "runtime/support/error.h"
#include "runtime/support/files.h"
#include "runtime/support/process.h"
#include "tests/runtime/temporary_folder.h"
#include "translator/interface/framing.h"
#include "translator/interface/launch_plan.h"
#include "translator/interface/module.h"

namespace cocl {
namespace {

namespace fs = std::filesystem;

class TranslatorTest : public testing::Test {
 protected:
  void install(const std::string& script) const {
    std::ofstream(program) << "#!/bin/sh\n" << script << '\n';
    fs::permissions(program, fs::perms::owner_all);
  }

  // Each run adds a byte to a file.
  void installWorking(const std::string& source) const {
    install("printf . >>\"$0.runs\"; echo slow >&2; cat <<'END'\n" + source + "\n" +
            planComment({}) + "END");
  }
  size_t runs() const { return fs::file_size(program.string() + ".runs"); }

  std::string translate() {
    return Translator(program, settings, cache).translate(request, encodeModule(module), "f(int)");
  }

  void expectFailure(cudaError_t status, const char* message) {
    try {
      translate();
      ADD_FAILURE() << "it translated";
    } catch (const Error& error) {
      EXPECT_EQ(error.status(), status);
      EXPECT_PRED_FORMAT2(testing::IsSubstring, message, error.what());
    }
  }

  TemporaryFolder folder;
  fs::path program = folder.path() / "translate";
  Settings settings = [this] {
    Settings chosen;
    chosen.cacheDir = folder.path() / "new" / "cache";
    return chosen;
  }();
  DiskCache cache{settings};
  Request request;
  Module module;
};

TEST_F(TranslatorTest, LargeInputAndOutputDoNotDeadlock) {
  install("head -c 300000 /dev/zero >&2; cat");
  const std::string input(3 << 20, 'x');
  const ProcessResult result = runProcess(program, input);
  EXPECT_EQ(result.exitStatus, 0);
  EXPECT_TRUE(result.output == input);
  EXPECT_EQ(result.errors.size(), 300000U);
}

TEST_F(TranslatorTest, AChildNeedNotReadItsInput) {
  install("exit 7");
  EXPECT_EQ(runProcess(program, std::string(3 << 20, 'x')).exitStatus, 7);
}

TEST_F(TranslatorTest, FailuresNameTheirCause) {
  expectFailure(cudaErrorJitCompilerNotFound, program.c_str());
  install("echo 'a.cu:3: error: no fp64' >&2; exit 2");
  expectFailure(cudaErrorNoKernelImageForDevice, "f(int) on this device:\na.cu:3: error: no fp64");
  install("kill -9 $$");
  expectFailure(cudaErrorInvalidPtx, "killed by signal 9 while translating f(int)");
  install("echo half a kernel");
  expectFailure(cudaErrorInvalidPtx, "gave no kernel");
}

TEST_F(TranslatorTest, AHungTranslatorIsKilled) {
  settings.translatorTimeout = 1;
  for (const std::string redirections : {"", ">&- 2>&-"}) {
    install("echo $$ >\"$0.pid\"; exec sleep 1000 " + redirections);
    expectFailure(cudaErrorInvalidPtx, "after 1 s on f(int). COCL_TRANSLATOR_TIMEOUT");
    EXPECT_NE(kill(std::stoi(readFile(program.string() + ".pid").value()), 0), 0);
  }
  EXPECT_FALSE(fs::exists(cache.folder()));
}

TEST_F(TranslatorTest, ACachedAnswerRepeatsItsWarnings) {
  installWorking("one");
  testing::internal::CaptureStderr();
  const std::string cold = translate();
  EXPECT_EQ(translate(), cold);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "slow\nslow\n");
  EXPECT_TRUE(cold.starts_with("one\n"));
  EXPECT_EQ(runs(), 1U);
}

TEST_F(TranslatorTest, TheKeyCoversModuleRequestAndTranslator) {
  installWorking("one");
  translate();
  module.bitcode = {1};
  translate();
  request.facts.block = {32, 1, 1};
  translate();
  request.profile.fp64 = false;
  translate();
  installWorking("another");
  EXPECT_TRUE(translate().starts_with("another\n"));
  EXPECT_EQ(runs(), 5U);
}

TEST_F(TranslatorTest, OnlyTheKernelsPartIsSent) {
  install("cat >\"$0.input\"; cat <<'END'\n" + planComment({}) + "END");
  std::vector<std::string> parts(3, encodeModule(module));
  module.bitcode = {1};
  parts[partNumberOf(request.kernel, parts.size())] = encodeModule(module);
  Translator(program, settings, cache).translate(request, encodeBundle(parts), "f(int)");
  EXPECT_EQ(readFile(program.string() + ".input"),
            encodeRequest(request) + "\n" + encodeModule(module));
}

TEST_F(TranslatorTest, ACacheThatCannotBeWrittenOnlyWarns) {
  installWorking("one");
  ASSERT_TRUE(replaceFile(cache.folder(), "a file where the folder should be"));
  testing::internal::CaptureStderr();
  EXPECT_TRUE(translate().starts_with("one\n"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "COCL_CACHE_DIR",
                      testing::internal::GetCapturedStderr());
}

}  // namespace
}  // namespace cocl

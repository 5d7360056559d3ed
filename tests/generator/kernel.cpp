// Each branch and loop chooses its uniformity before its body is written, and the body may hold
// only the barriers, assignments and jumps that keep to it. Warp functions name their lanes with a
// mask variable, which a ballot narrows wherever lanes part.

#include "tests/generator/kernel.h"

#include <algorithm>
#include <vector>

#include "tests/generator/expressions.h"
#include "tests/generator/memory.h"

namespace cocl::generator {
namespace {

using enum Uniformity;

constexpr int kStatements = 22;
constexpr int kDeepestNest = 4;
constexpr std::string_view kWholeWarp = "0xffffffffu";
constexpr std::string_view kReturn = "{ out[id] += digest(t0, t1, t2, w0, b0 + *p, own); return; }";

// These give $0 the value of $1 without computing it from that. $2 is kDetour, which makes a way
// too long to be turned into a select.
constexpr std::string_view kDetour =
    "for (u32 z = 0; z < key % 3; ++z) atomicAdd(&totals->sums[z], 1);";
constexpr std::string_view kConditionByFlow =
    "bool $0; if ($1) { $2 $0 = true; } else { $2 $0 = false; }";
constexpr auto kCountsByFlow = std::to_array<std::string_view>({
    "int $0_ = $1, $0 = 0; for (;; ++$0) { $2 if ($0 == $0_) break; $2 }",
    "int $0_ = $1, $0 = 0; if ($0_ == 1) { $2 $0 = 1; } else if ($0_ == 2) { $2 $0 = 2; } "
    "else if ($0_ == 3) { $2 $0 = 3; } else if ($0_ == 4) { $2 $0 = 4; }",
    "int $0_ = $1, $0 = 0; "
    "for (int q = 1; q < 5 + key % 2; ++q) { if (q > $0_) { $2 continue; } $2 ++$0; }",
});

constexpr auto kBlocks = std::to_array<std::array<unsigned, 3>>({
    {32, 1, 1},
    {64, 1, 1},
    {96, 1, 1},
    {128, 1, 1},
    {256, 1, 1},
    {16, 4, 1},
    {8, 4, 3},
    {32, 3, 1},
    {20, 1, 1},
    {33, 1, 1},
    {77, 1, 1},
    {7, 9, 1},
    {1, 50, 1},
    {5, 3, 7},
});

// A place that a jump may go to.
struct Target {
  std::string jump;
  Uniformity needed;        // By the code that the jump skips.
  std::string mask;         // Of that code.
  Uniformity path = Block;  // Of the branches and loops between it and here.
};

// What holds at a point of the kernel.
struct Context {
  Uniformity control = Block;  // Among the threads that have not returned.
  std::string mask;            // Names the lanes that are here. Empty if they are not known.
  std::vector<Variable> variables;
  std::vector<Target> targets;
  int depth = 0;

  // Inside a branch or a loop of this uniformity.
  Context nested(Uniformity uniformity) const {
    Context inner = *this;
    inner.control = std::min(control, uniformity);
    if (uniformity == Thread) inner.mask.clear();
    for (Target& target : inner.targets) target.path = std::min(target.path, uniformity);
    ++inner.depth;
    return inner;
  }

  void forget(std::string_view jump) {
    std::erase_if(targets, [&](const Target& target) { return target.jump == jump; });
  }

  void allow(const std::string& jump, Uniformity needed) {
    forget(jump);
    targets.push_back({.jump = jump, .needed = needed, .mask = mask});
  }
};

class KernelWriter {
 public:
  KernelWriter(uint64_t seed, Style style)
      : random_(seed),
        block_(random_.pick(kBlocks)),
        threads_(block_[0] * block_[1] * block_[2]),
        hasBarriers_(style.synchronises && !random_.oneIn(4)),
        hasWarps_(style.synchronises && (!hasBarriers_ || !random_.oneIn(3))),
        hasMemory_(!random_.oneIn(3)),
        byFlow_(style.byFlow) {}

  Kernel run() {
    open("{");
    const Context context = prologue();
    while (budget_ > 0) statement(context);
    line(kReturn);
    close();
    return {.block = block_, .body = text_, .hasWarpFunctions = hasWarps_};
  }

 private:
  using Parts = std::initializer_list<std::string>;

  void line(std::string_view pattern, Parts parts = {}) {
    text_ += std::string(indent_, ' ') + fill(pattern, parts) + "\n";
  }
  void open(std::string_view pattern, Parts parts = {}) {
    line(pattern, parts);
    indent_ += 2;
  }
  void close(std::string_view pattern = "}", Parts parts = {}) {
    indent_ -= 2;
    line(pattern, parts);
  }

  std::string fresh(const char* stem) { return stem + std::to_string(++names_); }

  Expressions over(const Context& context, Uniformity uniformity = Thread) {
    return {random_, context.variables, uniformity};
  }

  // Without barriers and warp functions, divergence is what there is to test.
  Uniformity anyUniformity() {
    if (hasBarriers_) return random_.pick({Thread, Warp, Block, Block});
    return hasWarps_ ? random_.pick({Thread, Warp, Warp, Block})
                     : random_.pick({Thread, Thread, Thread, Warp, Block});
  }

  Context prologue() {
    line("const u32 tid = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;");
    line("const u32 lane = tid % 32, warp = tid / 32, id = blockIdx.x * $0 + tid;", {size()});
    line("$0 t0 = in[id % kInputs]; $1 t1 = id * 2654435761u; $2 t2 = threadIdx.y - lane;",
         {randomType(random_), randomType(random_), randomType(random_)});
    line("u32 w0 = in[warp], b0 = in[blockIdx.x + 9], own[4] = {id, 1, key, lane}, *p = own;");
    line("__shared__ u32 slots[$0], tile[$0];", {size()});
    line("slots[tid] = ~id;");
    Context context;
    context.variables = {
        {"t0", Thread},          {"t1", Thread},         {"t2", Thread},
        {"own[$0 & 3]", Thread}, {"slots[tid]", Thread}, {"p[0]", Thread},
        {"tid", Thread},         {"w0", Warp},           {"b0", Block},
        {"key", Block},          {"same[id]", Block},    {"in[u32($0) % kInputs]", Block},
    };
    if (hasMemory_) {
      for (const std::string_view each : memoryDeclarations()) line(each, {size()});
      std::ranges::copy(memoryVariables(), std::back_inserter(context.variables));
    }
    if (hasBarriers_) {
      line("tile[tid] = t1;");
      line("__syncthreads();");
      context.variables.push_back({"tile[u32($0) % " + size() + "]", Block});
    }
    if (hasWarps_ && threads_ % 32 == 0 && !random_.oneIn(3)) {
      context.mask = kWholeWarp;
    } else if (hasWarps_) {
      context.mask = "alive";
      line("u32 alive = lanesOfWarp(warp, $0);", {size()});
    }
    context.allow(std::string(kReturn), context.mask == kWholeWarp ? Warp : Thread);
    return context;
  }

  std::string size() const { return std::to_string(threads_); }

  void statements(const Context& context) {
    for (unsigned count = 1 + random_.below(3); count > 0; --count) statement(context);
  }

  void statement(const Context& context) {
    if (--budget_ > 0 && context.depth < kDeepestNest && random_.below(5) < 2) {
      using Self = KernelWriter;
      (this->*random_.pick({&Self::branch, &Self::branch, &Self::branch, &Self::loop, &Self::loop,
                            &Self::loop, &Self::choice, &Self::labelled, &Self::twoEntryLoop}))(
          context);
      return;
    }
    const bool jumped = random_.oneIn(context.depth == 0 ? 8 : 3) && jump(context);
    if (!jumped && hasBarriers_ && context.control == Block && random_.oneIn(3)) {
      barrier(context);
    } else if (!jumped && !context.mask.empty() && random_.oneIn(2)) {
      warpFunction(context);
    } else if (hasMemory_ && !random_.oneIn(3)) {
      Expressions any = over(context);
      line(memoryStatement(random_, any, threadVariable()));
    } else {
      assignment(context);
    }
  }

  void assignment(const Context& context) {
    Expressions any = over(context);
    const unsigned kind = random_.below(10);
    if (kind == 0 && context.control >= Warp) {
      const bool isOfBlock = context.control == Block && random_.oneIn(2);
      line("$0 += u32($1);",
           {isOfBlock ? "b0" : "w0", over(context, isOfBlock ? Block : Warp).number()});
    } else if (kind == 1) {
      line("p = $0 ? &own[$1 & 3] : $2;",
           {any.condition(), any.number(0), random_.pick({"p", "&slots[tid]", "&out[id]"})});
    } else if (kind == 2) {
      line("atomicAdd(&totals->sums[$0 & 3], u32($1));", {any.number(0), any.number(1)});
    } else if (kind <= 4) {
      line("out[id] = out[id] * 31 + u32($0);", {any.number()});
    } else if (kind <= 6) {
      const std::string element =
          fill(random_.pick({"own[$0 & 3]", "slots[tid]", "*p"}), {any.number(0)});
      line("$0 += u32($1);", {element, any.number()});
    } else {
      line("$0 $1 $2;", {threadVariable(), random_.pick({"=", "^="}), any.number(3)});
    }
  }

  std::string threadVariable() { return random_.pick({"t0", "t1", "t2"}); }

  // Returns whether the target that it drew can be reached from here.
  bool jump(const Context& context) {
    const Target target = random_.pick(context.targets);
    const Uniformity uniformity = std::max(anyUniformity(), target.needed);
    const Uniformity together = std::min(uniformity, target.path);
    const bool partsLanes = together == Thread && !target.mask.empty();
    if (together < target.needed || (partsLanes && context.mask != target.mask)) return false;

    std::string test = over(context, uniformity).rarely(target.jump == kReturn ? 7 : 3);
    if (partsLanes) {
      test = named(test);
      line("$0 = __ballot_sync($0, !$1);", {context.mask, test});
    }
    line("if ($0) $1", {test, target.jump});
    return true;
  }

  std::string named(const std::string& test) {
    std::string name = fresh("c");
    line(byFlow_ ? kConditionByFlow : "const bool $0 = $1;", {name, test, std::string(kDetour)});
    return name;
  }

  bool tracksLanes(const Context& context, Uniformity uniformity) {
    return uniformity == Thread && !context.mask.empty() && !random_.oneIn(4);
  }

  void branch(const Context& context) {
    const Uniformity uniformity = anyUniformity();
    Context taken = context.nested(uniformity);
    Context other = taken;
    std::string test = over(context, uniformity).condition();
    if (tracksLanes(context, uniformity)) {
      test = named(test);
      taken.mask = fresh("m");
      other.mask = fresh("m");
      line("const u32 $0 = __ballot_sync($1, $2), $3 = $1 & ~$0;",
           {taken.mask, context.mask, test, other.mask});
    }
    open("if ($0) {", {test});
    statements(taken);
    if (random_.oneIn(2)) {
      close();
      open("else {");
      statements(other);
    }
    close();
  }

  std::string tripCount(const Context& context, Uniformity uniformity) {
    if (random_.oneIn(5)) return std::to_string(2 + random_.below(3));
    return fill("(u32($0) + $1) % 4",
                {over(context, uniformity).number(1), uniformity == Thread ? "tid"
                                                      : uniformity == Warp ? "warp"
                                                                           : "blockIdx.x"});
  }

  void loop(const Context& context) {
    const Uniformity uniformity = anyUniformity();
    Context body = context.nested(uniformity);
    const std::string counter = fresh("k");
    const std::string trips = fresh("n");
    line(byFlow_ ? kCountsByFlow[names_ % kCountsByFlow.size()] : "const int $0 = $1;",
         {trips, tripCount(context, uniformity), std::string(kDetour)});
    body.variables.push_back({counter, body.control});
    if (tracksLanes(context, uniformity)) {
      maskedLoop(body, context.mask, counter, trips);
      return;
    }
    body.allow("break;", uniformity);
    body.allow("continue;", uniformity);
    const bool testsLast = random_.oneIn(4);
    open(testsLast ? "int $0 = 0; do {" : "for (int $0 = 0; $0 < $1; ++$0) {", {counter, trips});
    statements(body);
    close(testsLast ? "} while (++$0 < $1);" : "}", {counter, trips});
  }

  // A lane that has continued could not learn of one that breaks, so a loop has only one of the
  // two.
  void maskedLoop(Context body, const std::string& outerMask, const std::string& counter,
                  const std::string& trips) {
    body.mask = fresh("m");
    line("u32 $0 = $1;", {body.mask, outerMask});
    open("for (int $0 = 0; $2 = __ballot_sync($2, $0 < $1), $0 < $1; ++$0) {",
         {counter, trips, body.mask});
    body.forget("break;");
    body.forget("continue;");
    if (random_.oneIn(2)) {
      body.allow("break;", Thread);
    } else {
      copyMask(body, body.mask);
      body.allow("continue;", Thread);
    }
    statements(body);
    close();
  }

  void copyMask(Context& context, std::string from) {
    context.mask = fresh("m");
    line("u32 $0 = $1;", {context.mask, std::move(from)});
  }

  void choice(const Context& context) {
    const Uniformity uniformity = anyUniformity();
    Context body = context.nested(uniformity);
    body.allow("break;", uniformity);
    open("switch ($0) {", {tripCount(context, uniformity)});
    for (const char* label : {"case 1:", "case 0: case 3:", "default:"}) {
      if (random_.oneIn(5)) continue;
      open("$0 {", {label});
      statement(body);
      close(random_.oneIn(3) ? "}" : "} break;");
    }
    close();
  }

  void labelled(const Context& context) {
    const Uniformity uniformity = anyUniformity();
    const std::string label = fresh("after");
    Context body = context.nested(uniformity);
    open("{");
    if (tracksLanes(context, uniformity)) copyMask(body, context.mask);
    body.allow("goto " + label + ";", uniformity);
    loop(body);
    statements(body);
    close("} $0:;", {label});
  }

  // Irreducible flow.
  void twoEntryLoop(const Context& context) {
    const Uniformity uniformity = anyUniformity();
    const Context body = context.nested(uniformity);
    const std::string counter = fresh("k");
    line("int $0 = $1;", {counter, tripCount(context, uniformity)});
    line("if ($0) goto second_$1;", {over(context, uniformity).condition(), counter});
    for (const char* half : {"first", "second"}) {
      open("$0_$1: {", {half, counter});
      statement(body);
      close();
    }
    line("if (--$0 > 0) goto first_$0;", {counter});
  }

  void barrier(const Context& context) {
    if (random_.oneIn(3)) {
      line("b0 = b0 * 3 + $0;",
           {fill(random_.pick({"__syncthreads_count($0)", "!__syncthreads_and($0 || $1)",
                               "!__syncthreads_or($0 && !$1)"}),
                 {over(context).condition(), over(context, Block).condition()})});
      return;
    }
    // The tile changes only between two barriers, so that it can be read anywhere else.
    const std::string value = fresh("v");
    line("const u32 $0 = $1;", {value, over(context).number(1)});
    line("__syncthreads();");
    line(hasMemory_ ? commutingAtomic(random_, fill("&tile[$0 % 5]", {value}), value)
                    : fill("tile[tid] += $0;", {value}));
    line("__syncthreads();");
    line("$0 ^= tile[(tid + $1) % $2];",
         {threadVariable(), std::to_string(1 + random_.below(threads_)), size()});
  }

  void warpFunction(const Context& context) {
    const std::string& mask = context.mask;
    Expressions any = over(context);
    const unsigned kind = random_.below(8);
    if (kind <= 1) {
      line("$0 ^= $1;",
           {context.control >= Warp && random_.oneIn(2) ? "w0" : threadVariable(),
            fill(random_.pick({"__ballot_sync($0, $1)", "!__any_sync($0, $1)",
                               "!__all_sync($0, $1)", "__reduce_add_sync($0, u32($2))"}),
                 {mask, any.condition(), any.number(1)})});
    } else if (kind == 2) {
      const std::string source = fresh("v");
      line("const u32 $0 = tid - lane + within(Shuffle::Index, $1, lane, $2 & 31, 32);",
           {source, mask, any.number(1)});
      line("__syncwarp($0);", {mask});
      line("$0 ^= slots[$1];", {threadVariable(), source});
      line("__syncwarp($0);", {mask});
    } else if (kind == 3 && mask == kWholeWarp) {
      wholeWarpSum(any.number(1));
    } else if (kind == 3) {
      line("$0 ^= __match_any_sync($1, u32($2 & 3));", {threadVariable(), mask, any.number(1)});
    } else {
      shuffle(context);
    }
  }

  void shuffle(const Context& context) {
    const auto [function, kind] =
        random_.pick<std::pair<const char*, const char*>>({{"__shfl_sync", "Index"},
                                                           {"__shfl_up_sync", "Up"},
                                                           {"__shfl_down_sync", "Down"},
                                                           {"__shfl_xor_sync", "Xor"}});
    const std::string width = random_.pick({"32", "32", "32", "16", "8", "4", "2"});
    std::string operand = random_.oneIn(3) ? fill("u32($0 & 31)", {over(context).number(1)})
                                           : random_.pick({"0", "1", "2", "3", "8", "16", "31"});
    if (context.mask != kWholeWarp) {
      operand = fill("within(Shuffle::$0, $1, lane, $2, $3)", {kind, context.mask, operand, width});
    }
    line("$0 ^= $1($2, $3($4), $5, $6);",
         {threadVariable(), function, context.mask, random_.pick({"i32", "u32", "u64"}),
          over(context).number(1), operand, width});
  }

  // The reductions and the scan that real kernels have.
  void wholeWarpSum(const std::string& value) {
    const std::string sum = fresh("v");
    line("u32 $0 = $1;", {sum, value});
    line(random_.pick({
             "for (int d = 16; d > 0; d /= 2) $0 += __shfl_down_sync(~0u, $0, d);",
             "for (int d = 16; d > 0; d /= 2) $0 += __shfl_xor_sync(~0u, $0, d);",
             "for (int d = 1; d < 8; d *= 2) $0 = smaller($0, __shfl_xor_sync(~0u, $0, d, 8));",
             "for (u32 d = 1; d < 32; d *= 2) "
             "{ u32 below = __shfl_up_sync(~0u, $0, d); if (lane >= d) $0 += below; }",
         }),
         {sum});
    line(random_.oneIn(2) ? "if (lane == 0) $0 ^= $1;" : "$0 ^= $1;", {threadVariable(), sum});
  }

  Random random_;
  std::array<unsigned, 3> block_;
  unsigned threads_;
  bool hasBarriers_;
  bool hasWarps_;
  bool hasMemory_;
  bool byFlow_;
  int budget_ = kStatements;
  int names_ = 0;
  size_t indent_ = 0;
  std::string text_;
};

}  // namespace

Kernel generateKernel(uint64_t seed, Style style) { return KernelWriter(seed, style).run(); }

}  // namespace cocl::generator

// Thread coarsening. A GPU needs 16 bytes in flight for each thread to reach its bandwidth, so
// where threads are independent, a work-item runs several neighbours and merges their accesses.
// Blocks too small to fill a multiprocessor are merged too.
//
//   %x = load float, ptr (%in + %i)   =>   %x = load <4 x float>, ptr (%in + 4 * %item)
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <cmath>
#include <numeric>

#include "checker/accesses.h"
#include "code/description_text.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "tuning/jam.h"
#include "tuning/steps.h"

namespace chip::passes {
namespace {

constexpr StringLiteral kCoarseningAttribute = "chip-coarsening";
constexpr unsigned kWidestAccess = 16;
constexpr unsigned kGroupItems = 256;
constexpr unsigned kSmallBlock = 64;
constexpr unsigned kMostJammedInstructions = 6000;
constexpr double kMostExtraCycles = 2.25;

constexpr StringLiteral kMergeAccesses =
    "sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,gvn,infer-alignment,"
    "load-store-vectorizer,instsimplify,adce";

bool readsIndexX(const Value* value, StringRef builtIn) {
  return spirvNameOf(value) == builtIn &&
         cast<ConstantInt>(cast<User>(value)->getOperand(0))->isZero();
}

// The kernel as a function that also takes blockIdx.x and threadIdx.x.
Function* asOneThread(Function& kernel, const code::LaunchFacts& facts) {
  ValueToValueMapTy map;
  Function* function = CloneFunction(&kernel, map);
  function->setCallingConv(CallingConv::SPIR_FUNC);
  function->setLinkage(GlobalValue::InternalLinkage);
  for (Argument& parameter : function->args()) parameter.removeAttr(Attribute::ByVal);
  const std::pair<StringRef, uint64_t> indices[] = {{"BuiltInWorkgroupId", facts.grid[0].value},
                                                    {"BuiltInLocalInvocationId", facts.block[0]}};
  for (const auto& [name, count] : indices) {
    Argument* index = appendParameter(function, Type::getInt64Ty(kernel.getContext()));
    index->addAttr(Attribute::get(kernel.getContext(), Attribute::Range,
                                  ConstantRange(APInt(64, 0), APInt(64, count))));
    for (CallInst* call : allOf<CallInst>(*function)) {
      if (readsIndexX(call, name)) replaceAndErase(call, index);
    }
  }
  return function;
}

// The accesses of global memory whose address differs between neighbours.
struct Traffic {
  double count = 0;  // weighted by their loops
  uint64_t widest = 0;
  bool hasLoopWithoutAny = false;
};

bool dependsOnThreadX(const Value* address) {
  SetVector<const Value*> values;
  values.insert(address);
  for (size_t next = 0; next < values.size(); ++next) {
    const auto* instruction = dyn_cast<Instruction>(values[next]);
    if (!instruction) continue;
    if (readsIndexX(instruction, "BuiltInLocalInvocationId")) return true;
    for (const Value* operand : instruction->operands()) values.insert(operand);
  }
  return false;
}

// Merges what accesses it can first.
Traffic trafficOf(Function& function) {
  Analyses().run(function, kMergeAccesses);
  constexpr double kUsualTripCount = 8;
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  Traffic traffic;
  SetVector<const Loop*> idleLoops(loops.begin(), loops.end());
  for (const Access& access : accessesOf(function)) {
    if (addressSpaceOf(access.address) == kPrivate || !dependsOnThreadX(access.address)) continue;
    idleLoops.remove_if([&](const Loop* loop) { return loop->contains(access.instruction); });
    traffic.count += std::pow(kUsualTripCount, loops.getLoopDepth(access.instruction->getParent()));
    traffic.widest = std::max(traffic.widest, access.bytes);
  }
  traffic.hasLoopWithoutAny = !idleLoops.empty();
  return traffic;
}

// Then each store of a warp fills only part of the cache sectors that it touches, which is slow.
bool storesMoreThanOneVectorInARow(Function& function) {
  Analyses analyses;
  ScalarEvolution& evolution = analyses.get<ScalarEvolutionAnalysis>(function);
  SmallPtrSet<const SCEV*, 8> starts;
  SmallVector<const SCEV*> ends;
  for (StoreInst* store : allOf<StoreInst>(function)) {
    if (store->getPointerAddressSpace() == kPrivate) continue;
    const SCEV* start = evolution.getSCEV(store->getPointerOperand());
    starts.insert(start);
    ends.push_back(evolution.getAddExpr(start, evolution.getConstant(APInt(64, kWidestAccess))));
  }
  return any_of(ends, [&](const SCEV* end) { return starts.contains(end); });
}

Traffic trafficOfCopy(Function& kernel) {
  ValueToValueMapTy map;
  Function* copy = CloneFunction(&kernel, map);
  const Traffic traffic = trafficOf(*copy);
  copy->eraseFromParent();
  return traffic;
}

// A kernel of the same type that calls `body` with the indices of a work-item's first thread.
Function* regroupedKernel(Function& kernel, Function& body, const code::LaunchFacts& facts,
                          const code::Coarsening& coarsening) {
  const auto [count, width] = coarsening;
  const uint32_t itemsPerBlock = facts.block[0] / count;
  const uint32_t items = facts.grid[0].value * itemsPerBlock;
  Function* fresh =
      Function::Create(kernel.getFunctionType(), kernel.getLinkage(), "", kernel.getParent());
  fresh->copyAttributesFrom(&kernel);
  setCoarsening(*fresh, coarsening);
  IRBuilder<> builder(BasicBlock::Create(kernel.getContext(), "", fresh));
  builder.SetInsertPoint(builder.CreateRetVoid());

  const auto indexBelow = [&](StringRef name, uint64_t limit) {
    Value* index = emitIndex(builder, name, 0);
    cast<CallInst>(cast<User>(index)->getOperand(0))
        ->addRangeRetAttr(ConstantRange(APInt(64, 0), APInt(64, limit)));
    return index;
  };
  Value* start = builder.CreateNUWMul(indexBelow("WorkgroupId", divideCeil(items, width)),
                                      builder.getInt32(width));
  Value* item = builder.CreateNUWAdd(start, indexBelow("LocalInvocationId", width));
  if (items % width != 0) returnIf(builder, builder.CreateICmpUGE(item, builder.getInt32(items)));
  Value* thread = builder.CreateNUWMul(item, builder.getInt32(count));
  SmallVector<Value*> arguments(make_pointer_range(fresh->args()));
  for (Value* index : {builder.CreateUDiv(thread, builder.getInt32(facts.block[0])),
                       builder.CreateURem(thread, builder.getInt32(facts.block[0]))})
    arguments.push_back(builder.CreateZExt(index, builder.getInt64Ty()));
  callDefinition(builder, body, arguments);
  return fresh;
}

// Zero if too many work-items of the last group would idle.
uint32_t widthFor(const code::LaunchFacts& facts, uint32_t count, uint32_t mostItems) {
  const uint32_t rows = facts.block[1] * facts.block[2];
  const uint64_t items = facts.grid[0].value * facts.block[0] / count;
  for (uint32_t width = std::max(bit_floor(mostItems / rows), 1u); width * rows >= kSmallBlock;
       width /= 2)
    if (alignTo(items, width) - items <= items / 16) return width;
  return 0;
}

Functions definitionsSince(Module& module, const Functions& before) {
  Functions added;
  for (Function* function : definitionsOf(module))
    if (!before.contains(function) && !isKernel(*function)) added.insert(function);
  return added;
}

// Null if it would not pay. The caller removes the functions that this leaves unused.
Function* tryToCoarsen(Function& kernel, const code::LaunchFacts& facts,
                       const code::Coarsening& coarsening, const Traffic& before) {
  Module& module = *kernel.getParent();
  const unsigned count = coarsening.threadsPerItem;
  Function* oneThread = asOneThread(kernel, facts);
  const std::vector<Function*> known = definitionsOf(module);
  Function* body = asOneThread(kernel, facts);
  if (count > 1 && !jamNeighbours(*body, *oneThread, count)) return nullptr;
  Function* coarse = regroupedKernel(kernel, *body, facts, coarsening);
  inlineEverywhere(module, definitionsSince(module, Functions(known.begin(), known.end())));

  // The cache serves 128 bytes a cycle, so a warp's access takes a cycle for each word by which
  // neighbouring work-items' addresses differ, however little it reads.
  const auto cycles = [&](const Traffic& traffic, unsigned threads) {
    return traffic.count * double(divideCeil(before.widest * threads, sizeof(uint32_t))) / threads;
  };
  const auto pays = [&](const Traffic& after) {
    return after.count < before.count * count &&
           cycles(after, count) < kMostExtraCycles * cycles(before, 1) &&
           !storesMoreThanOneVectorInARow(*coarse);
  };
  if (count > 1 && !pays(trafficOf(*coarse))) {
    coarse->eraseFromParent();
    return nullptr;
  }
  Functions slowPath;
  slowPath.insert(oneThread);
  inlineEverywhere(module, slowPath);
  return coarse;
}

void coarsen(Module& module, const Job& job) {
  Function& kernel = *kernelsOf(module).front();
  const code::LaunchFacts& facts = job.target.facts;
  Analyses().run(kernel, "mergereturn,loop-simplify");
  const Traffic traffic = trafficOfCopy(kernel);
  // A loop of arithmetic gains nothing, and would have fewer threads to hide its latency.
  uint32_t count =
      traffic.hasLoopWithoutAny ? 1 : std::gcd(facts.block[0], facts.mostThreadsPerItem);
  while (count > 1 && (traffic.widest == 0 || count * traffic.widest > kWidestAccess ||
                       count * kernel.getInstructionCount() > kMostJammedInstructions))
    count /= 2;

  const uint32_t mostItems =
      std::min(kGroupItems, job.kernel.maxBlockThreads ? job.kernel.maxBlockThreads : kGroupItems);
  const auto attempt = [&](uint32_t threadsPerItem) -> Function* {
    const uint32_t width = widthFor(facts, threadsPerItem, mostItems);
    return width ? tryToCoarsen(kernel, facts, {threadsPerItem, width}, traffic) : nullptr;
  };
  Function* coarse = count > 1 ? attempt(count) : nullptr;
  if (!coarse && facts.block[0] * facts.block[1] * facts.block[2] < kSmallBlock)
    coarse = attempt(1);
  if (coarse) {
    coarse->takeName(&kernel);
    kernel.replaceAllUsesWith(coarse);
    kernel.eraseFromParent();
  }
  Analyses().run(module, "globaldce");
}

const RegisterPass kPass("chip-coarsen", coarsen);

}  // namespace

bool mayCoarsen(const Job& job) {
  const code::KernelDescription& kernel = job.kernel;
  const code::LaunchFacts& facts = job.target.facts;
  return facts.mostThreadsPerItem != 0 && facts.grid[0].has(code::Fact::Exact) &&
         !kernel.usesWarps && !kernel.usesBarriers && !kernel.usesDynamicShared &&
         kernel.staticSharedBytes == 0 && !kernel.bypassesCaches;
}

void setCoarsening(Function& kernel, const code::Coarsening& coarsening) {
  kernel.addFnAttr(kCoarseningAttribute, code::toText(coarsening));
}

code::Coarsening coarseningOf(const Module& module) {
  for (const Function& function : module) {
    if (const Attribute attribute = function.getFnAttribute(kCoarseningAttribute);
        attribute.isValid())
      return code::coarseningFromText(attribute.getValueAsString());
  }
  return {};
}

}  // namespace chip::passes

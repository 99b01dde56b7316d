#include "code/variant.h"

#include <catch2/catch_test_macros.hpp>
#include <set>

using namespace chip::code;

namespace {

const KernelDescription kKernel{.name = "k",
                                .arguments = {{Argument::Kind::Pointer, 8, 8}},
                                .leastStackBytes = 1024,
                                .usesDynamicShared = true};
const Target kNvidia{.kind = TargetKind::Nvidia, .nvidiaArchitecture = 90};

}  // namespace

TEST_CASE("Each variant has a cache key of its own") {
  const Variant variants[] = {{},
                              {.blocks = {.isOneRow = true}},
                              {.stackBytes = 4096},
                              {.facts = {.block = {64, 1, 1}}},
                              {.facts = {.block = {64, 1, 1}, .mostThreadsPerItem = 4}},
                              {.memoryChecks = MemoryChecks::WithinAllocation},
                              {.memoryChecks = MemoryChecks::AnyAllocation},
                              {.fixedSharedBytes = 4096},
                              {.fixedSharedBytes = 8192},
                              {.pointersByValue = true}};
  std::set<std::string> keys;
  for (const Variant& variant : variants) {
    keys.insert(BuildPlan(kKernel, {}, variant).imageKey());
    CHECK((variant == variants[0]) == (&variant == variants));
  }
  CHECK(keys.size() == std::size(variants));
}

TEST_CASE("Fixed shared memory leaves the signature and the PTX together") {
  const std::string ptx =
      ".entry k(\n\t.param .u64 k_0,\n\t.param .u64 .ptr .shared .align 16 k_1\n)\n{\n}";
  const BuildPlan plain(kKernel, kNvidia, {}), fixed(kKernel, kNvidia, {.fixedSharedBytes = 4096});
  CHECK(plain.signature.parameters.size() == 2);
  CHECK(plain.rewrite(ptx) == ptx);
  CHECK(fixed.signature.parameters.size() == 1);
  CHECK(fixed.entryPoint == plain.entryPoint);
  CHECK(fixed.rewrite(ptx) ==
        ".entry k(\n\t.param .u64 k_0\n)\n{\n\t.shared .align 16 .b8 fixed_shared[4096];\n}");
}

TEST_CASE("A kernel with pointers by value needs indirect access") {
  const BuildPlan plan(kKernel, {}, {.pointersByValue = true});
  CHECK(plan.signature.parameters[0].passing == Passing::Value);
  CHECK(plan.usesIndirectPointers);
}

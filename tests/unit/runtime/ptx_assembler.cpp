#include "backend/ptx_assembler.h"

#include <dlfcn.h>

#include <catch2/catch_test_macros.hpp>
#include <future>

#include "backend/opencl/nvidia_registers.h"

namespace {

using namespace chip::backend;

constexpr std::string_view kPtx = R"(.version 7.8
.target sm_80, texmode_independent
.address_size 64
.entry one(.param .u64 to) {
  .reg .b64 %to;
  ld.param.u64 %to, [to];
  st.global.u32 [%to], 1;
  ret;
})";

// It is then found by its name, as a driver's own would be.
void loadTestAssembler() {
  if (!dlopen(PTX_ASSEMBLER, RTLD_LAZY)) SKIP("scripts/setup --tests installs the assembler");
}

}  // namespace

TEST_CASE("PTX becomes a cubin with its count of registers, on several threads at once") {
  loadTestAssembler();
  auto other = std::async(std::launch::async, [] { return assemblePtx(kPtx, 86, {}); });
  const std::string binary = assemblePtx(kPtx, 86, {}).value_or("");
  CHECK(other.get() == binary);
  std::string_view cubin = binary;
  CHECK(opencl::takeRegisters(cubin) >= 4);
  CHECK(cubin.starts_with("\177ELF"));
  CHECK(cubin.find("// registers") == cubin.npos);
}

TEST_CASE("The assembler gives nothing for what it refuses, or if it is stopped") {
  loadTestAssembler();
  CHECK_FALSE(assemblePtx("not PTX", 90, {}));
  CHECK_FALSE(assemblePtx(kPtx, 75, {}));
  REQUIRE(canStopAssembling());
  std::stop_source stop;
  CHECK(assemblePtx(kPtx, 90, stop.get_token()));
  stop.request_stop();
  CHECK_FALSE(assemblePtx(kPtx, 90, stop.get_token()));
}

#include "backend/ptx_assembler.h"

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <filesystem>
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

void useTestAssembler() {
  if (!std::filesystem::exists(PTX_ASSEMBLER_FOLDER))
    SKIP("scripts/setup --tests installs NVIDIA's assembler");
  setenv("LD_LIBRARY_PATH", PTX_ASSEMBLER_FOLDER, 1);
}

}  // namespace

TEST_CASE("PTX becomes a cubin with its count of registers, on several threads at once") {
  useTestAssembler();
  auto other = std::async(std::launch::async, [] { return assemblePtx(kPtx, 86, {}); });
  const std::string binary = assemblePtx(kPtx, 86, {}).value_or("");
  CHECK(other.get() == binary);
  std::string_view cubin = binary;
  CHECK(opencl::takeRegisters(cubin) >= 4);
  CHECK(cubin.starts_with("\177ELF"));
  CHECK(cubin.find("// registers") == cubin.npos);
}

TEST_CASE("The assembler gives nothing for what it refuses, or if it is stopped") {
  useTestAssembler();
  CHECK_FALSE(assemblePtx("not PTX", 90, {}));
  CHECK_FALSE(assemblePtx(kPtx, 75, {}));
  std::stop_source stop;
  CHECK(assemblePtx(kPtx, 90, stop.get_token()));
  stop.request_stop();
  CHECK_FALSE(assemblePtx(kPtx, 90, stop.get_token()));
}

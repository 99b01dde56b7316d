#include "code/fixed_shared.h"

#include <catch2/catch_test_macros.hpp>

namespace chip::code {
namespace {

TEST_CASE("An array takes the place of the parameter for shared memory") {
  const std::string shared = "\n\t.param .u64 .ptr .shared .align 16 k_1\n)\n{\n";
  const std::string array = "\n)\n{\n\t.shared .align 16 .b8 fixed_shared[9];\n";
  CHECK(withFixedSharedMemory(".entry k(\n\t.param .u64 k_0," + shared +
                                  "ld.param.u64 %a, [k_0];\nld.param.u64 %b, [k_1];\n}",
                              9) == ".entry k(\n\t.param .u64 k_0" + array +
                                        "ld.param.u64 %a, [k_0];\nmov.u64 %b, fixed_shared;\n}");
  CHECK(withFixedSharedMemory(".entry k(" + shared + "}", 9) == ".entry k(" + array + "}");
  CHECK_THROWS(withFixedSharedMemory(".entry k()\n{\n}", 9));
}

}  // namespace
}  // namespace chip::code

#include "code/fixed_shared.h"

#include "support/error.h"
#include "support/text.h"

namespace chip::code {

std::string withFixedSharedMemory(std::string ptx, uint32_t bytes) {
  constexpr std::string_view kLoad = "ld.param", kBodyStart = "\n{";
  const size_t mark = ptx.find(".ptr .shared");
  const size_t body = ptx.find(kBodyStart, mark);
  if (body == std::string::npos)
    throw Error(Failure::InvalidCode, "the PTX has no parameter for shared memory");
  const size_t end = ptx.find('\n', mark), nameStart = ptx.rfind(' ', end) + 1;
  const std::string operand = concat('[', ptx.substr(nameStart, end - nameStart), ']');

  for (size_t use = ptx.find(operand); use != std::string::npos; use = ptx.find(operand)) {
    ptx.replace(use, operand.size(), "fixed_shared");
    ptx.replace(ptx.rfind(kLoad, use), kLoad.size(), "mov");
  }
  ptx.insert(body + kBodyStart.size(),
             concat("\n\t.shared .align 16 .b8 fixed_shared[", bytes, "];"));
  const size_t before = ptx.find_last_of(",(", mark);
  const size_t start = ptx[before] == ',' ? before : before + 1;
  return ptx.erase(start, end - start);
}

}  // namespace chip::code

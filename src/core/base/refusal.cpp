#include "core/base/refusal.h"

namespace chip::core {

void refuse(hipError_t code, std::string reason, LogLevel level) {
  throw Refusal{code, std::move(reason), level};
}

}  // namespace chip::core

#include "contract/images.h"

#include "code/code_object.h"
#include "support/files.h"
#include "support/paths.h"

namespace contract {

Image imageOf(const std::string& kernel, chip::code::Target target,
              const chip::code::Variant& variant) {
  using namespace chip::code;
  // These tests give the backend whole blocks.
  if (target.kind == TargetKind::Cpu) target.kind = TargetKind::Generic;
  static const std::string bytes =
      chip::readFile(chip::installRoot() / "tests/contract/contract_kernels.o");
  static const CodeObject object(bytes);
  const BuildPlan plan(object.findKernel(kernel).value(), target, variant);
  return {plan.rewrite(object.image(plan.kernel, plan.target).bytes),
          {plan.entryPoint, plan.signature, plan.usesIndirectPointers}};
}

}  // namespace contract

#include "ze_sim/modules.h"

#include "code/hash.h"
#include "code/spirv.h"
#include "support/error.h"
#include "ze_sim/arena.h"
#include "ze_sim/compiler_traps.h"
#include "ze_sim/devices.h"
#include "ze_sim/profile.h"

namespace ze_sim {
namespace {

using chip::code::SpirvInstruction;
using spv::Op;

struct BuildLog : Object {
  static constexpr const char* kKind = "build log";
  std::string text;
};

void refuseUnless(bool condition, const auto&... reason) {
  if (!condition) throw chip::Error(chip::Failure::BuildFailed, chip::concat("error: ", reason...));
}

// Intel's compiler reads these settings once, from the options of the process's first build.
bool emulatesDoubles(const char* options) {
  static const bool isAsked = options && std::strstr(options, "-igc_opts 'EnableDPEmulation=1'");
  return isAsked && !profile().doubles;
}

void checkCapability(spv::Capability capability, bool emulates) {
  using enum spv::Capability;
  refuseUnless(capability != Float64 || profile().doubles || emulates,
               "the device has no double precision");
  refuseUnless(capability != SubgroupShuffleINTEL || profile().subgroups,
               "the device has no sub-group shuffles");
  refuseUnless((capability != AtomicFloat32AddEXT && capability != AtomicFloat64AddEXT) ||
                   profile().floatAtomics,
               "the device has no floating-point atomics");
}

ArgumentKind kindOfPointer(spv::StorageClass storage) {
  if (storage == spv::StorageClass::Workgroup) return ArgumentKind::SharedMemory;
  return storage == spv::StorageClass::Function ? ArgumentKind::Value : ArgumentKind::Pointer;
}

// Throws chip::Error with the build log.
std::map<std::string, EntryPoint> inspect(std::string_view image, bool emulates) {
  chip::code::SpirvReader reader(image);
  refuseUnless(SpirvInstruction(image).word(1) <= 0x10200, "the module is newer than SPIR-V 1.2");

  std::map<std::string, EntryPoint> entryPoints;
  std::map<uint32_t, EntryPoint*> byFunction;
  std::map<uint32_t, ArgumentKind> pointerTypes;
  EntryPoint* current = nullptr;
  bool makesPointers = false;
  while (const auto one = reader.next()) {
    const Op opcode = one->opcode();
    if (opcode == Op::OpCapability) checkCapability(spv::Capability{one->word(1)}, emulates);
    if (opcode == Op::OpEntryPoint) {
      byFunction[one->word(2)] = &entryPoints[std::string(one->stringAt(3))];
    }
    if (opcode == Op::OpExecutionMode &&
        spv::ExecutionMode{one->word(2)} == spv::ExecutionMode::SubgroupSize) {
      refuseUnless(one->word(3) < 32 || profile().subgroups, "sub-groups are at most 16 wide");
      if (EntryPoint* entry = byFunction[one->word(1)]) entry->subgroupSize = one->word(3);
    }
    if (opcode == Op::OpTypePointer) {
      pointerTypes[one->word(1)] = kindOfPointer(spv::StorageClass{one->word(2)});
    }
    makesPointers |= opcode == Op::OpConvertUToPtr ||
                     (opcode == Op::OpLoad && pointerTypes.contains(one->word(1)));
    if (opcode == Op::OpFunction) current = byFunction[one->word(2)];
    if (opcode == Op::OpFunctionParameter && current) {
      const auto type = pointerTypes.find(one->word(1));
      current->parameters.push_back(type == pointerTypes.end() ? ArgumentKind::Value
                                                               : type->second);
    }
  }
  for (auto& [name, entry] : entryPoints) entry.makesPointers = makesPointers;
  return entryPoints;
}

// Native code is a checksum, which also covers the profile, then the build option, then the image.
std::string nativeCode(bool hasWideOffsets, std::string_view image) {
  const std::string body = chip::concat(hasWideOffsets, image);
  return chip::code::hashOf(chip::concat(profile().name, body)) + body;
}

void refuseUnlessSound(std::string_view image, bool emulates) {
  const std::string_view trap = compilerTrapIn(image, emulates);
  refuseUnless(trap.empty(), "on a real GPU, ", trap);
}

ze_result_t build(const ze_module_desc_t& descriptor, Module& module, std::string& log) {
  const std::string_view input(reinterpret_cast<const char*>(descriptor.pInputModule),
                               descriptor.inputSize);
  if (descriptor.format == ZE_MODULE_FORMAT_NATIVE) {
    constexpr size_t kOption = chip::code::kHashLength;
    if (input.size() <= kOption) return ZE_RESULT_ERROR_INVALID_NATIVE_BINARY;
    module.hasWideOffsets = input[kOption] == '1';
    module.image = input.substr(kOption + 1);
    if (input != nativeCode(module.hasWideOffsets, module.image)) {
      return ZE_RESULT_ERROR_INVALID_NATIVE_BINARY;
    }
  } else {
    module.image = input;
    module.hasWideOffsets =
        descriptor.pBuildFlags &&
        std::strstr(descriptor.pBuildFlags, "-greater-than-4GB-buffer-required");
  }
  try {
    const bool emulates = emulatesDoubles(descriptor.pBuildFlags);
    module.entryPoints = inspect(module.image, emulates);
    refuseUnlessSound(module.image, emulates);
  } catch (const chip::Error& refusal) {
    log = refusal.what();
    return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
  }
  const Unlocked unlocked;
  Message reply = askExecutor(Message(Request::Build, module.image));
  module.program = reply.take<void*>();
  log = reply.take<std::string>();
  return module.program ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
}

ze_result_t createModule(ze_context_handle_t context, ze_device_handle_t device,
                         const ze_module_desc_t* descriptor, ze_module_handle_t* handle,
                         ze_module_build_log_handle_t* logHandle) {
  requireType(descriptor, ZE_STRUCTURE_TYPE_MODULE_DESC);
  Context& owner = lookUp<Context>(context);
  ze_module_handle_t made = nullptr;
  Module& module = create<Module>(&made, &owner);
  module.device = deviceIndex(device);
  std::string log;
  const ze_result_t result = build(*descriptor, module, log);
  if (logHandle) create<BuildLog>(logHandle, &owner).text = log;
  if (result == ZE_RESULT_SUCCESS) {
    *handle = made;
  } else {
    destroyObject(made);
  }
  return result;
}

ze_result_t destroyModule(ze_module_handle_t handle) {
  void* program = lookUp<Module>(handle).program;
  destroyObject(handle);
  const Unlocked unlocked;
  askExecutor(Message(Request::Release, program));
  return ZE_RESULT_SUCCESS;
}

ze_result_t answerBytes(std::string_view bytes, size_t* size, void* out) {
  require(!out || *size >= bytes.size(), "the buffer is too small");
  *size = bytes.size();
  if (out) std::memcpy(out, bytes.data(), bytes.size());
  return ZE_RESULT_SUCCESS;
}

ze_result_t getNativeCode(ze_module_handle_t handle, size_t* size, uint8_t* out) {
  const Module& module = lookUp<Module>(handle);
  return answerBytes(nativeCode(module.hasWideOffsets, module.image), size, out);
}

ze_result_t getLog(ze_module_build_log_handle_t handle, size_t* size, char* out) {
  return answerBytes(lookUp<BuildLog>(handle).text + '\0', size, out);
}

}  // namespace

ZE_SIM_TABLE(Module, ze_module_dditable_t) {
  ZE_SIM_ENTRY(Module, Create, kShared, createModule);
  ZE_SIM_ENTRY(Module, Destroy, kOneThread | kReleases, destroyModule);
  ZE_SIM_ENTRY(Module, GetNativeBinary, kShared, getNativeCode);
}

ZE_SIM_TABLE(ModuleBuildLog, ze_module_build_log_dditable_t) {
  ZE_SIM_ENTRY(ModuleBuildLog, GetString, kReleases, getLog);
  ZE_SIM_ENTRY(ModuleBuildLog, Destroy, kOneThread | kReleases, destroy<BuildLog>);
}

}  // namespace ze_sim

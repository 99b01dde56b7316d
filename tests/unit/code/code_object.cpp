#include "code/code_object.h"

#include <catch2/catch_test_macros.hpp>
#include <random>
#include <set>

#include "code/bundle.h"
#include "code/spirv.h"
#include "support/error.h"
#include "support/files.h"

namespace chip::code {
namespace {

const std::string& kernels() {
  static const std::string bytes = readFile(KERNELS);
  return bytes;
}

std::set<spv::Capability> capabilitiesOf(const std::string& module) {
  std::set<spv::Capability> capabilities;
  for (SpirvReader reader(module); const auto instruction = reader.next();) {
    if (instruction->opcode() == spv::Op::OpCapability)
      capabilities.insert(static_cast<spv::Capability>(instruction->word(1)));
  }
  return capabilities;
}

std::optional<Error> errorFrom(std::string_view bytes) try {
  const CodeObject object(bytes);
  object.state();
  for (const std::string& name : object.kernelNames()) object.image({.name = name}, {});
  object.findKernel("look");
  return std::nullopt;
} catch (const Error& error) {
  return error;
}

bool mentions(const Error& error, std::string_view text) {
  return std::string_view(error.what()).find(text) != std::string_view::npos;
}

TEST_CASE("A code object describes its kernels and variables") {
  const CodeObject object(CodeObject::bundleAt(kernels().data()));
  CHECK(object.kernelNames() == std::vector<std::string>{"look", "sum"});
  CHECK_FALSE(object.findKernel("loo"));
  const KernelDescription look = object.findKernel("look").value();
  CHECK(look.arguments.size() == 2);
  CHECK((look.usesVariables && !look.usesDoubles && !look.usesIndirectPointers));
  CHECK(object.findKernel("sum")->usesDoubles);

  const Variable table = object.state().variables.at(0);
  CHECK((table.name == "table" && table.size == 100000));
  CHECK((table.initialBytes == std::string(99999, static_cast<char>(200))));
}

TEST_CASE("A kernel's image needs only what that kernel does") {
  const CodeObject object(kernels());
  const std::string look = object.image(*object.findKernel("look"), {}).bytes;
  CHECK(look.size() < 1000);
  CHECK_FALSE(capabilitiesOf(look).contains(spv::Capability::Float64));

  const KernelDescription sum = *object.findKernel("sum");
  constexpr auto kAdd = spv::Capability::AtomicFloat64AddEXT;
  CHECK(capabilitiesOf(object.image(sum, {.doubleAtomicAdd = true}).bytes).contains(kAdd));
  CHECK_FALSE(capabilitiesOf(object.image(sum, {}).bytes).contains(kAdd));
  CHECK(imageKey(sum, {}) != imageKey(sum, {.doubleAtomicAdd = true}));
}

TEST_CASE("Embedded PTX serves later GPUs, and is what a first launch would make") {
  const CodeObject object(kernels());
  const KernelDescription sum = *object.findKernel("sum");
  const std::string embedded =
      object.image(sum, {.kind = TargetKind::Nvidia, .nvidiaArchitecture = 81}).bytes;
  CHECK(embedded.find(".target sm_80") != std::string::npos);
  CHECK(embedded == CodeObject(object.spirv())
                        .image(sum, {.kind = TargetKind::Nvidia, .nvidiaArchitecture = 80})
                        .bytes);
  CHECK(object.image(sum, {.kind = TargetKind::Nvidia, .nvidiaArchitecture = 75})
            .bytes.find(".target sm_75") != std::string::npos);
}

TEST_CASE("Code from another compiler or a later format is named") {
  const Error amd = errorFrom(writeBundle({{"hipv4-amdgcn-amd-amdhsa--gfx90a", "x"}})).value();
  CHECK((amd.failure() == Failure::NoCodeForDevice && mentions(amd, "gfx90a")));

  std::string later = kernels();
  constexpr std::string_view kVersion = "chip version 000000 ";
  later[later.find(kVersion) + kVersion.size()] = '9';
  CHECK(mentions(errorFrom(later).value(), "has format 9"));
}

TEST_CASE("Damaged code is an error and never a crash") {
  for (const size_t size : {size_t{0}, size_t{30}, size_t{5000}, kernels().size() / 2})
    CHECK(errorFrom(kernels().substr(0, size)).value().failure() == Failure::InvalidCode);

  // A small module with no checksum, so that the damage falls on its structure and is parsed.
  const CodeObject object(kernels());
  std::string module(object.spirv().substr(0, kSpirvHeaderBytes));
  for (SpirvReader reader(object.spirv()); const auto instruction = reader.next();)
    if (instruction->bytes().find("chip state") == std::string::npos &&
        instruction->bytes().find("chip checksum") == std::string::npos)
      module += instruction->bytes();
  const std::string bundle = writeBundle({{"hip-spirv64", module}});
  REQUIRE_FALSE(errorFrom(bundle));

  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string damaged = bundle;
    for (int i = 0; i < 3; ++i) damaged[random() % damaged.size()] = static_cast<char>(random());
    refused += errorFrom(damaged).has_value();
  }
  CHECK(refused > 1000);
}

}  // namespace
}  // namespace chip::code

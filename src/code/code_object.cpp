#include "code/code_object.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <map>

#include "code/bundle.h"
#include "code/checksum.h"
#include "code/compressed_bundle.h"
#include "code/description_text.h"
#include "code/records.h"
#include "code/signature.h"
#include "code/specialise.h"
#include "code/spirv.h"
#include "code/spirv_cut.h"
#include "support/error.h"
#include "support/readable_memory.h"
#include "support/text.h"

namespace chip::code {
namespace {

// What AMD's and NVIDIA's compilers write, and hipModuleLoad takes on their platforms.
void refuseMachineCode(std::string_view bytes) {
  constexpr size_t kMachineOffset = 18;
  constexpr char kAmdGpu = '\xe0', kNvidiaGpu = '\xbe';
  if (!bytes.starts_with("\177ELF") || bytes.size() <= kMachineOffset) return;
  const char machine = bytes[kMachineOffset];
  if (machine != kAmdGpu && machine != kNvidiaGpu) return;
  throw Error(Failure::NoCodeForDevice,
              concat("the code object is ", machine == kAmdGpu ? "AMD" : "NVIDIA",
                     " machine code; recompile it with CHIP's hipcc"));
}

std::vector<BundleEntry> entriesOf(std::string_view bytes) {
  refuseMachineCode(bytes);
  return isBundle(bytes) ? readBundle(bytes) : std::vector<BundleEntry>{{"spirv64", bytes}};
}

std::string_view spirvEntry(const std::vector<BundleEntry>& entries) {
  std::string others;
  for (const BundleEntry& entry : entries) {
    if (entry.id.find("spirv64") != std::string_view::npos) return entry.bytes;
    if (!entry.id.starts_with("host-")) others += concat(' ', entry.id);
  }
  throw Error(Failure::NoCodeForDevice, concat("the program holds no SPIR-V, only:", others,
                                               "; recompile it with CHIP's hipcc"));
}

void checkVersion(const Records& records) {
  const auto version = records.find(kVersionKey);
  if (!version) {
    throw Error(Failure::NoCodeForDevice,
                "the SPIR-V was not made by CHIP; recompile it with CHIP's hipcc");
  }
  if (std::ranges::count(kFormatVersions, *version) == 0) {
    throw Error(
        Failure::NoCodeForDevice,
        concat("the device code has format ", *version, ", and this CHIP reads formats up to ",
               kFormatVersions.back(), "; use a newer CHIP, or recompile it"));
  }
}

// What bare Clang 21 makes when it runs the translator directly.
void refuseUntypedPointers(std::string_view spirv) {
  constexpr uint32_t kUntypedPointers = 4473;  // not in older SPIR-V headers
  SpirvReader reader(spirv);
  for (auto next = reader.next(); next && next->opcode() == spv::Op::OpCapability;
       next = reader.next()) {
    if (next->word(1) != kUntypedPointers) continue;
    throw Error(Failure::NoCodeForDevice,
                "the SPIR-V has untyped pointers; recompile it with CHIP's hipcc, or give Clang "
                "-B and CHIP's folder libexec/chip/wrappers");
  }
}

}  // namespace

struct CodeObject::Index {
  explicit Index(std::string_view bytes)
      : expanded(isCompressedBundle(bytes) ? std::make_unique<ExpandedBundle>(bytes) : nullptr),
        entries(entriesOf(expanded ? expanded->bytes() : bytes)),
        spirv(spirvEntry(entries)),
        records(spirv) {
    checkVersion(records);
    refuseUntypedPointers(spirv);
    for (const BundleEntry& entry : entries) {
      if (!entry.id.starts_with(kPtxEntryPrefix)) continue;
      uint32_t architecture = 0;
      std::from_chars(entry.id.begin() + kPtxEntryPrefix.size(), entry.id.end(), architecture);
      if (architecture != 0) ptxByArchitecture[architecture] = entry.bytes;
    }
  }

  // PTX runs on its own architecture and on later ones.
  std::optional<std::string_view> embeddedPtx(std::string_view kernel, const Target& target) const {
    const auto newer = ptxByArchitecture.upper_bound(target.nvidiaArchitecture);
    if (newer == ptxByArchitecture.begin()) return std::nullopt;
    for (const BundleEntry& entry : readBundle(std::prev(newer)->second))
      if (entry.id == kernel) return entry.bytes;
    return std::nullopt;
  }

  std::unique_ptr<ExpandedBundle> expanded;
  std::vector<BundleEntry> entries;
  std::string_view spirv;
  Records records;
  std::map<uint32_t, std::string_view> ptxByArchitecture;
  mutable std::atomic<bool> isVerified = false;
};

CodeObject::CodeObject(std::string_view bytes) : index_(std::make_unique<Index>(bytes)) {}

CodeObject::~CodeObject() = default;

std::string_view CodeObject::bundleAt(const void* start) {
  const std::string_view bytes = readableFrom(start, kMostBundleBytes);
  refuseMachineCode(bytes);
  return bytes.substr(0,
                      isCompressedBundle(bytes) ? compressedBundleSize(bytes) : bundleSize(bytes));
}

void CodeObject::verify() const {
  if (index_->isVerified) return;
  verifyChecksum(index_->spirv);
  index_->isVerified = true;
}

std::vector<std::string> CodeObject::kernelNames() const {
  return index_->records.keysAfter(kKernelKeyPrefix);
}

std::optional<KernelDescription> CodeObject::findKernel(std::string_view name) const {
  const auto text = index_->records.find(concat(kKernelKeyPrefix, name));
  if (!text) return std::nullopt;
  KernelDescription kernel = kernelFromText(*text);
  kernel.name = name;
  return kernel;
}

StateLayout CodeObject::state() const {
  const auto text = index_->records.find(kStateKey);
  return text ? stateFromText(*text) : StateLayout{};
}

std::vector<SourceLine> CodeObject::accessLines(std::string_view kernel) const {
  return accessLinesFromText(index_->records.find(accessLinesKey(kernel)).value_or(""));
}

std::string_view CodeObject::spirv() const { return index_->spirv; }

Image CodeObject::image(const KernelDescription& kernel, const Target& target,
                        const std::stop_token& stop) const {
  const auto ptx = index_->embeddedPtx(kernel.name, target);
  // Without knowing the block, a kernel that waits may have to schedule its lanes in software.
  const bool gainsByBlock = target.blocks.isOneRow && hasSpecialiser();
  if (ptx && !gainsByBlock && kernel.memoryChecks == MemoryChecks::None &&
      !target.boundsRegisters && !target.hasSplitGrid && !target.facts &&
      stackBytesOf(kernel, target) == kernel.leastStackBytes)
    return {std::string(*ptx)};
  verify();
  std::string portable = cutKernel(index_->spirv, kernel.name, entryPoint(kernel));
  return needsSpecialising(kernel, target) ? specialise(portable, kernel, target, stop)
                                           : Image{portable};
}

std::string entryPoint(const KernelDescription& kernel) {
  // PoCL makes a file name of it, and the prefix keeps it apart from OpenCL's built-ins.
  constexpr size_t kLongestName = 120;
  std::string name = "hip_" + kernel.name.substr(0, kLongestName);
  std::ranges::replace_if(name, [](unsigned char c) { return c > 127 || !std::isalnum(c); }, '_');
  return name;
}

std::string imageKey(const KernelDescription& kernel, const Target& target) {
  return concat(CHIP_VERSION, ' ', entryPoint(kernel), ' ', kernel.hash, ' ', toText(target), ' ',
                needsSpecialising(kernel, target) ? specialiserIdentity() : "");
}

}  // namespace chip::code

#include "backend/opencl/nvidia_registers.h"
#include "backend/ptx_assembler.h"
#include "support/error.h"
#include "support/files.h"
#include "support/log.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace chip::backend {

std::optional<std::string> assemblePtx(std::string_view ptx, uint32_t architecture,
                                       const std::stop_token& stop) try {
  const ScratchFolder scratch;
  const std::string source = scratch / "kernel.ptx", cubin = source + ".cubin";
  writeFile(source, ptx);
  const ProcessResult result =
      runProcess({helperProgram("chip-assemble"), concat(architecture), source},
                 {.stop = stop, .temporaryFolder = scratch.path()});
  if (stop.stop_requested()) return std::nullopt;
  if (result.status != 0) throw Error(Failure::BuildFailed, std::string(trimmed(result.output)));
  return opencl::withRegisters(readFile(cubin), opencl::registersInLog(result.output));
} catch (const std::exception& error) {
  log(LogLevel::Info, "the driver will assemble the PTX itself: ", error.what());
  return std::nullopt;
}

}  // namespace chip::backend

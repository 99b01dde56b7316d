// What to do about each of discovery's reasons.
#include "tools/hipinfo/doctor.h"

namespace chip::doctor {
namespace {

using enum Finding::Level;

struct Remedy {
  const char* symptom;
  Finding::Level level;
  const char* fix;
};

constexpr const char* kNewerDriver =
    "To use this device, install a driver that has it: Intel's compute runtime for Intel GPUs, "
    "NVIDIA's driver, or for CPUs PoCL 7 or Intel's CPU runtime";

constexpr Remedy kRemedies[] = {
    {"cannot be loaded", Problem,
     "Install the driver again, or remove the file or setting that names it. If the library is "
     "there, `ldd` on it shows what it lacks"},
    {"is not an OpenCL driver", Problem,
     "Name the vendor's driver there, not a loader or another library; or remove the entry"},
    {" is empty", Problem, "Write the path of the driver's library in it, or remove it"},
    {"cannot read", Problem, "Make the file readable (chmod a+r), or remove it"},
    {"/etc/OpenCL/vendors lists no", Note,
     "Needed only for a GPU through OpenCL: install its driver (intel-opencl-icd, or NVIDIA's)"},
    {"lists no OpenCL driver", Problem,
     "Point OCL_ICD_VENDORS at a folder of .icd files, or unset it to use the system's "
     "drivers"},
    {"has no platform", Note,
     "If the machine has this vendor's device, see Device files; if not, remove the driver"},
    {"has no device", Note,
     "If the machine has this vendor's device, see Device files, and update the driver if the "
     "device is newer; if not, remove the driver"},
    {"no driver found a GPU", Note,
     "If the machine has an Intel GPU, install its Level Zero driver (libze-intel-gpu1), and see "
     "Device files"},
    {"is not available", Note, "Stop the program that holds the device, or restart the machine"},
    {"older than OpenCL 2.", Note, "Install a current loader (ocl-icd-libopencl1) and driver"},
    {"SPIR-V", Note, kNewerDriver},
    {"SVM", Note, kNewerDriver},
    {"no memory that host and device", Note, kNewerDriver},
    {"generic address space", Note, kNewerDriver},
    {"not 64 bits", Note, kNewerDriver},
};

}  // namespace

Finding explainReason(const std::string& reason) {
  for (const Remedy& remedy : kRemedies) {
    if (reason.find(remedy.symptom) != reason.npos)
      return {remedy.level, "passed over: " + reason, remedy.fix};
  }
  return {Problem, "passed over: " + reason, "Update the driver and its loader, or remove them"};
}

}  // namespace chip::doctor

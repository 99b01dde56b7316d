/* Tells the runtime which AMD chip this file was built for, so that devices report it. */
#pragma once

#if defined(__CHIP_AMD_TARGET) && defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
/* The name's address says which program or shared library the file is in. */
extern "C" __attribute__((visibility("default"))) void __hipRegisterAmdTarget(const char* name,
                                                                              int waveSize);
extern "C" __attribute__((visibility("default"))) void __hipUnregisterAmdTarget(const char* name);

static const char __hip_amd_target[] = __CHIP_AMD_TARGET;
__attribute__((constructor(101))) static void __hipAnnounceAmdTarget() {
  __hipRegisterAmdTarget(__hip_amd_target, __CHIP_WARP_SIZE);
}
__attribute__((destructor(101))) static void __hipWithdrawAmdTarget() {
  __hipUnregisterAmdTarget(__hip_amd_target);
}
#endif

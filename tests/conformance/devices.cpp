#include <hip/hip_deprecated.h>

#include "conformance/fixture.h"

TEST_CASE("Properties, attributes and the driver-style calls agree", "[devices]") {
  OK(hipInit(0));
  const hipDeviceProp_t has = properties();
  CHECK(has.warpSize == 32);
  CHECK((has.maxThreadsPerBlock >= 256 && has.maxThreadsPerBlock <= 1024));
  CHECK(has.maxThreadsDim[0] <= has.maxThreadsPerBlock);
  CHECK(has.maxThreadsPerMultiProcessor >= has.maxThreadsPerBlock);
  CHECK(attribute(hipDeviceAttributeMaxGridDimY) == has.maxGridSize[1]);
  CHECK(attribute(hipDeviceAttributeMultiprocessorCount) == has.multiProcessorCount);
  CHECK(size_t(attribute(hipDeviceAttributeMaxSharedMemoryPerBlock)) == has.sharedMemPerBlock);
  CHECK(given(hipDeviceTotalMem, 0) == has.totalGlobalMem);
  int minor = -1;
  CHECK(given(hipDeviceComputeCapability, &minor, given(hipDeviceGet, 0)) == has.major);
  CHECK(memcmp(given(hipDeviceGetUuid, 0).bytes, has.uuid.bytes, 16) == 0);
  char text[32];
  OK(hipDeviceGetName(text, 4, 0));
  CHECK(text == std::string(has.name, 3));
  OK(hipDeviceGetPCIBusId(text, sizeof text, 0));
  CHECK(given(hipDeviceGetByPCIBusId, text) == 0);
  CHECK(given(hipChooseDevice, &has) == 0);
  CHECK(given(hipRuntimeGetVersion) == HIP_VERSION);

  const hipDeviceProp_tR0000 old = given(hipGetDevicePropertiesR0000, 0);
  CHECK((old.name == std::string(has.name) && old.multiProcessorCount == has.multiProcessorCount &&
         old.managedMemory == has.managedMemory));
}

TEST_CASE("Every attribute has a value", "[devices]") {
  for (int number = 0; number <= hipDeviceAttributeMemoryPoolSupportedHandleTypes; ++number) {
    if (number == hipDeviceAttributeUnused1 || number == hipDeviceAttributeUnused2) continue;
    CAPTURE(number);
    CHECK(attribute(static_cast<hipDeviceAttribute_t>(number)) >= 0);
  }
  CHECK(attribute(hipDeviceAttributeWallClockRate) > 0);
}

TEST_CASE("Bad device arguments are refused", "[devices]") {
  const int count = given(hipGetDeviceCount);
  int value = 0;
  hipDeviceProp_t has;
  for (int ordinal : {-1, count}) {
    FAILS(hipErrorInvalidDevice, hipSetDevice(ordinal));
    FAILS(hipErrorInvalidDevice, hipGetDeviceProperties(&has, ordinal));
    FAILS(hipErrorInvalidDevice, hipSetValidDevices(&ordinal, 1));
    hipMemPool_t pool = given(hipDeviceGetMemPool, 0);
    INVALID(hipDeviceSetMemPool(ordinal, pool));
    INVALID(hipDeviceGetMemPool(&pool, ordinal));
  }
  void* flushRegister = &value;
  OK(hipDeviceGetAttribute(reinterpret_cast<int*>(&flushRegister),
                           hipDeviceAttributeHdpMemFlushCntl, 0));
  CHECK(flushRegister == nullptr);
  INVALID(hipDeviceSetGraphMemAttribute(0, hipGraphMemAttrUsedMemCurrent, hipStreamLegacy));
  CHECK(given(hipGetDevice) == 0);
  INVALID(hipInit(1));
  INVALID(hipGetDeviceCount(nullptr));
  INVALID(hipDeviceGetAttribute(&value, hipDeviceAttributeCudaCompatibleEnd, 0));
  INVALID(hipSetDeviceFlags(hipDeviceScheduleSpin | hipDeviceScheduleYield));
  INVALID(hipDeviceGetByPCIBusId(&value, "nonsense"));
  FAILS(hipErrorUnsupportedLimit, hipDeviceSetLimit(hipLimitRange, 1));
  FAILS(hipErrorInvalidDevice, hipDeviceEnablePeerAccess(0, 0));
}

TEST_CASE("What a failed call leaves is null, and safe to destroy", "[devices]") {
  const auto check = [](auto destroy, auto create, auto... arguments) {
    [&]<class Handle>(hipError_t (*)(Handle)) {
      auto handle = reinterpret_cast<Handle>(&destroy);
      CHECK(create(&handle, arguments...) != hipSuccess);
      CHECK(handle == nullptr);
      const hipError_t code = destroy(handle);
      CHECK((code == hipSuccess || code == hipErrorInvalidValue || code == hipErrorInvalidHandle));
    }(destroy);
  };
  check(hipStreamDestroy, hipStreamCreateWithFlags, 0xff);
  check(hipEventDestroy, hipEventCreateWithFlags, 0xff);
  check(hipGraphDestroy, hipGraphCreate, 1);
  check(hipGraphExecDestroy, hipGraphInstantiateWithFlags, nullptr, 0);
  check(hipModuleUnload, hipModuleLoad, "");
  check(hipMemPoolDestroy, hipMemPoolCreate, nullptr);
  check(hipFreeArray, hipArrayCreate, nullptr);
  check(hipFreeMipmappedArray, hipMipmappedArrayCreate, nullptr, 1);
  check(hipDestroyTextureObject, hipCreateTextureObject, nullptr, nullptr, nullptr);
  check(hipDestroySurfaceObject, hipCreateSurfaceObject, nullptr);
  check(hipCtxDestroy, hipCtxCreate, 0, 99);
  check(hipFree, hipExtMallocWithFlags, 1, 99);
  OK(hipDeviceSynchronize());
}

TEST_CASE("The last error survives successes, and belongs to its thread", "[devices]") {
  hipGetLastError();
  FAILS(hipErrorInvalidDevice, hipSetDevice(-1));
  OK(hipDeviceSynchronize());
  inThreads(1, [](int) { must(hipGetLastError()); });
  FAILS(hipErrorInvalidDevice, hipPeekAtLastError());
  FAILS(hipErrorInvalidDevice, hipGetLastError());
  OK(hipGetLastError());

  CHECK(std::string(hipGetErrorName(hipErrorNotReady)) == "hipErrorNotReady");
  CHECK(std::string(hipGetErrorString(hipErrorOutOfMemory)) == "out of memory");
  const char* name = nullptr;
  INVALID(hipDrvGetErrorName(static_cast<hipError_t>(1000), &name));
  FAILS(hipErrorNotSupported, hipDestroyExternalMemory(nullptr));
  FAILS(hipErrorNotSupported, hipGetLastError());
}

TEST_CASE("A reset frees, destroys and restores everything", "[devices]") {
  OK(hipDeviceReset());
  const size_t freeAtFirst = freeMemory();
  const size_t heapAtFirst = given(hipDeviceGetLimit, hipLimitMallocHeapSize);
  OK(hipDeviceSetLimit(hipLimitMallocHeapSize, 1 << 20));
  OK(hipSetDeviceFlags(hipDeviceScheduleYield | hipDeviceMapHost));
  OK(hipDeviceSetCacheConfig(hipFuncCachePreferL1));
  OK(hipDeviceSetLimit(hipLimitStackSize, 4096));
  CHECK(hipDeviceSetLimit(hipLimitStackSize, 1 << 20) == hipErrorInvalidValue);
  CHECK(hipGetLastError() == hipErrorInvalidValue);
  CHECK(given(hipDeviceGetLimit, hipLimitStackSize) == 4096);
  CHECK(given(hipDeviceGetLimit, hipLimitMallocHeapSize) == 1 << 20);
  CHECK(given(hipGetDeviceFlags) == hipDeviceScheduleYield);
  CHECK(given(hipDeviceGetCacheConfig) == hipFuncCachePreferL1);
  int *block = nullptr, *pooled = nullptr;
  OK(hipMalloc(&block, 64 << 20));
  hipStream_t stream = given(hipStreamCreate);
  hipEvent_t event = given(hipEventCreate);
  OK(hipMallocAsync(&pooled, 64 << 20, stream));
  OK(launch(useVariables, {stream}, block));
  OK(hipStreamWaitValue32(stream, block, 123456, hipStreamWaitValueEq));

  OK(hipDeviceReset());
  CHECK(freeMemory() + kDriverBytes > freeAtFirst);
  INVALID(hipFree(block));
  FAILS(hipErrorContextIsDestroyed, hipStreamDestroy(stream));
  FAILS(hipErrorContextIsDestroyed, hipEventDestroy(event));
  CHECK(given(hipDeviceGetLimit, hipLimitMallocHeapSize) == heapAtFirst);
  CHECK(given(hipGetDeviceFlags) == hipDeviceScheduleAuto);
  CHECK(managedVariable() == 7);
  const Buffer out;
  OK(launch(useVariables, {}, out));
  CHECK(out.value() == 18);
}

TEST_CASE("Contexts stack up on a thread", "[devices]") {
  inThreads(1, [](int) {
    hipCtx_t primary = given(hipDevicePrimaryCtxRetain, 0);
    hipCtx_t created = given(hipCtxCreate, hipDeviceScheduleSpin, 0);
    expect(given(hipCtxGetCurrent) == created && given(hipCtxGetFlags) == hipDeviceScheduleSpin);
    must(hipCtxPushCurrent(primary));
    expect(given(hipCtxGetDevice) == 0 && given(hipCtxPopCurrent) == primary);
    expect(given(hipCtxGetCurrent) == created);
    must(hipCtxSynchronize());
    must(hipCtxDestroy(created));
    expect(given(hipCtxGetCurrent) == primary);
    expect(hipCtxSetCurrent(created) == hipErrorInvalidContext &&
           hipCtxDestroy(primary) == hipErrorInvalidContext);
    int active = 0;
    must(hipDevicePrimaryCtxGetState(0, nullptr, &active));
    expect(active);
    must(hipDevicePrimaryCtxRelease(0));
  });
}

TEST_CASE("Functions can be found by name", "[devices]") {
  void* address = nullptr;
  OK(hipGetProcAddress("hipGetDeviceProperties", &address, 600, 0, nullptr));
  CHECK(given(reinterpret_cast<decltype(&hipGetDeviceProperties)>(address), 0).warpSize == 32);
  hipDriverProcAddressQueryResult status;
  INVALID(hipGetProcAddress("malloc", &address, 600, 0, &status));
  CHECK(status == HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
}

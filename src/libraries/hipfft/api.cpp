// hipFFT's entry points.
#include <hipfft/hipfftXt.h>

#include <new>

#include "plan.h"
#include "status.h"

struct hipfftHandle_t : chip::hipfft::Plan {};

namespace {

using chip::hipfft::Problem;
using chip::hipfft::require;

template <class Body>
hipfftResult call(Body body) {
  try {
    body();
    return HIPFFT_SUCCESS;
  } catch (hipfftResult failure) {
    return failure;
  } catch (const std::bad_alloc&) {
    return HIPFFT_ALLOC_FAILED;
  }
}

chip::hipfft::Plan& planOf(hipfftHandle handle) {
  require(handle, HIPFFT_INVALID_PLAN);
  return *handle;
}

template <class T>
void store(T* destination, T value) {
  require(destination, HIPFFT_INVALID_VALUE);
  *destination = value;
}

Problem basic(std::initializer_list<int> sizes, hipfftType type, int batch = 1) {
  return Problem(static_cast<int>(sizes.size()), sizes.begin(), {}, {}, type, batch);
}

hipfftType typeOf(hipDataType input, hipDataType output, hipDataType execution) {
  require(execution != HIP_C_16F, HIPFFT_NOT_SUPPORTED);
  const bool isDouble = execution == HIP_C_64F;
  const hipDataType real = isDouble ? HIP_R_64F : HIP_R_32F;
  require(isDouble || execution == HIP_C_32F, HIPFFT_INVALID_VALUE);
  if (input == real && output == execution) return isDouble ? HIPFFT_D2Z : HIPFFT_R2C;
  if (input == execution && output == real) return isDouble ? HIPFFT_Z2D : HIPFFT_C2R;
  require(input == execution && output == execution, HIPFFT_INVALID_VALUE);
  return isDouble ? HIPFFT_Z2Z : HIPFFT_C2C;
}

void create(hipfftHandle* handle, const Problem& problem) {
  require(handle, HIPFFT_INVALID_VALUE);
  auto plan = std::make_unique<hipfftHandle_t>();
  plan->make(problem);
  *handle = plan.release();
}

void make(hipfftHandle handle, const Problem& problem, size_t* workSize) {
  planOf(handle).make(problem);
  if (workSize) *workSize = handle->workBytes();
}

void estimate(const Problem& problem, size_t* workSize) { store(workSize, workBytes(problem)); }

void getSize(hipfftHandle handle, const Problem& problem, size_t* workSize) {
  require(handle, HIPFFT_INVALID_PLAN);
  estimate(problem, workSize);
}

hipfftResult execute(hipfftHandle handle, hipfftType type, void* input, void* output,
                     int direction = 0) {
  return call([&] { planOf(handle).execute(type, input, output, direction); });
}

}  // namespace

hipfftResult hipfftCreate(hipfftHandle* plan) {
  return call([&] {
    require(plan, HIPFFT_INVALID_VALUE);
    *plan = new hipfftHandle_t;
  });
}

hipfftResult hipfftDestroy(hipfftHandle plan) {
  delete plan;
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftPlan1d(hipfftHandle* plan, int nx, hipfftType type, int batch) {
  return call([&] { create(plan, basic({nx}, type, batch)); });
}

hipfftResult hipfftPlan2d(hipfftHandle* plan, int nx, int ny, hipfftType type) {
  return call([&] { create(plan, basic({nx, ny}, type)); });
}

hipfftResult hipfftPlan3d(hipfftHandle* plan, int nx, int ny, int nz, hipfftType type) {
  return call([&] { create(plan, basic({nx, ny, nz}, type)); });
}

hipfftResult hipfftPlanMany(hipfftHandle* plan, int rank, int* n, int* inembed, int istride,
                            int idist, int* onembed, int ostride, int odist, hipfftType type,
                            int batch) {
  return call([&] {
    create(plan, {rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch});
  });
}

hipfftResult hipfftMakePlan1d(hipfftHandle plan, int nx, hipfftType type, int batch,
                              size_t* workSize) {
  return call([&] { make(plan, basic({nx}, type, batch), workSize); });
}

hipfftResult hipfftMakePlan2d(hipfftHandle plan, int nx, int ny, hipfftType type,
                              size_t* workSize) {
  return call([&] { make(plan, basic({nx, ny}, type), workSize); });
}

hipfftResult hipfftMakePlan3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type,
                              size_t* workSize) {
  return call([&] { make(plan, basic({nx, ny, nz}, type), workSize); });
}

hipfftResult hipfftMakePlanMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride,
                                int idist, int* onembed, int ostride, int odist, hipfftType type,
                                int batch, size_t* workSize) {
  return call([&] {
    make(plan, {rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch},
         workSize);
  });
}

hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                  long long istride, long long idist, long long* onembed,
                                  long long ostride, long long odist, hipfftType type,
                                  long long batch, size_t* workSize) {
  return call([&] {
    make(plan, {rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch},
         workSize);
  });
}

hipfftResult hipfftEstimate1d(int nx, hipfftType type, int batch, size_t* workSize) {
  return call([&] { estimate(basic({nx}, type, batch), workSize); });
}

hipfftResult hipfftEstimate2d(int nx, int ny, hipfftType type, size_t* workSize) {
  return call([&] { estimate(basic({nx, ny}, type), workSize); });
}

hipfftResult hipfftEstimate3d(int nx, int ny, int nz, hipfftType type, size_t* workSize) {
  return call([&] { estimate(basic({nx, ny, nz}, type), workSize); });
}

hipfftResult hipfftEstimateMany(int rank, int* n, int* inembed, int istride, int idist,
                                int* onembed, int ostride, int odist, hipfftType type, int batch,
                                size_t* workSize) {
  return call([&] {
    estimate({rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch},
             workSize);
  });
}

hipfftResult hipfftGetSize1d(hipfftHandle plan, int nx, hipfftType type, int batch,
                             size_t* workSize) {
  return call([&] { getSize(plan, basic({nx}, type, batch), workSize); });
}

hipfftResult hipfftGetSize2d(hipfftHandle plan, int nx, int ny, hipfftType type, size_t* workSize) {
  return call([&] { getSize(plan, basic({nx, ny}, type), workSize); });
}

hipfftResult hipfftGetSize3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type,
                             size_t* workSize) {
  return call([&] { getSize(plan, basic({nx, ny, nz}, type), workSize); });
}

hipfftResult hipfftGetSizeMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride,
                               int idist, int* onembed, int ostride, int odist, hipfftType type,
                               int batch, size_t* workSize) {
  return call([&] {
    getSize(plan, {rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch},
            workSize);
  });
}

hipfftResult hipfftGetSizeMany64(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                 long long istride, long long idist, long long* onembed,
                                 long long ostride, long long odist, hipfftType type,
                                 long long batch, size_t* workSize) {
  return call([&] {
    getSize(plan, {rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch},
            workSize);
  });
}

hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                  long long istride, long long idist, hipDataType inputType,
                                  long long* onembed, long long ostride, long long odist,
                                  hipDataType outputType, long long batch, size_t* workSize,
                                  hipDataType executionType) {
  return call([&] {
    const hipfftType type = typeOf(inputType, outputType, executionType);
    make(plan, {rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch},
         workSize);
  });
}

hipfftResult hipfftXtGetSizeMany(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                 long long istride, long long idist, hipDataType inputType,
                                 long long* onembed, long long ostride, long long odist,
                                 hipDataType outputType, long long batch, size_t* workSize,
                                 hipDataType executionType) {
  return call([&] {
    const hipfftType type = typeOf(inputType, outputType, executionType);
    getSize(plan, {rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch},
            workSize);
  });
}

hipfftResult hipfftGetSize(hipfftHandle plan, size_t* workSize) {
  return call([&] { store(workSize, planOf(plan).workBytes()); });
}

hipfftResult hipfftExtPlanScaleFactor(hipfftHandle plan, double scalefactor) {
  return call([&] { planOf(plan).setScale(scalefactor); });
}

hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int autoAllocate) {
  return call([&] { planOf(plan).setAutoAllocation(autoAllocate); });
}

hipfftResult hipfftSetWorkArea(hipfftHandle plan, void* workArea) {
  return call([&] { planOf(plan).setWorkArea(workArea); });
}

hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream) {
  return call([&] { planOf(plan).setStream(stream); });
}

hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex* idata, hipfftComplex* odata,
                           int direction) {
  return execute(plan, HIPFFT_C2C, idata, odata, direction);
}

hipfftResult hipfftExecR2C(hipfftHandle plan, hipfftReal* idata, hipfftComplex* odata) {
  return execute(plan, HIPFFT_R2C, idata, odata);
}

hipfftResult hipfftExecC2R(hipfftHandle plan, hipfftComplex* idata, hipfftReal* odata) {
  return execute(plan, HIPFFT_C2R, idata, odata);
}

hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex* idata,
                           hipfftDoubleComplex* odata, int direction) {
  return execute(plan, HIPFFT_Z2Z, idata, odata, direction);
}

hipfftResult hipfftExecD2Z(hipfftHandle plan, hipfftDoubleReal* idata, hipfftDoubleComplex* odata) {
  return execute(plan, HIPFFT_D2Z, idata, odata);
}

hipfftResult hipfftExecZ2D(hipfftHandle plan, hipfftDoubleComplex* idata, hipfftDoubleReal* odata) {
  return execute(plan, HIPFFT_Z2D, idata, odata);
}

hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output, int direction) {
  return call([&] {
    const hipfftType type = planOf(plan).type();
    plan->execute(type, input, output, direction);
  });
}

hipfftResult hipfftGetVersion(int* version) {
  return call([&] {
    store(version, hipfftVersionMajor * 10000 + hipfftVersionMinor * 100 + hipfftVersionPatch);
  });
}

hipfftResult hipfftGetProperty(hipfftLibraryPropertyType type, int* value) {
  return call([&] {
    constexpr int kParts[] = {hipfftVersionMajor, hipfftVersionMinor, hipfftVersionPatch};
    require(static_cast<unsigned>(type) <= HIPFFT_PATCH_LEVEL, HIPFFT_INVALID_TYPE);
    store(value, kParts[type]);
  });
}

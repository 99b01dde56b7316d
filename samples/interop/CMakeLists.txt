# Samples that need another library.
find_library(CHIP_OPENCL_LIBRARY OpenCL REQUIRED)
find_library(CHIP_LEVEL_ZERO_LOADER libze_loader.so.1 HINTS ${CHIP_ENVIRONMENTS}/level-zero-loader/lib)
find_path(CHIP_MPICH_PREFIX bin/mpiexec.hydra HINTS ${CHIP_ENVIRONMENTS}/mpich
          DOC "Where MPICH is installed, for a sample")

# chip_interop_test(<name> <api> COMMAND ...): on the drivers of that API, opencl or level0.
function(chip_interop_test name api)
  set(drivers ${CHIP_TEST_DRIVERS})
  if(api STREQUAL opencl)
    list(FILTER drivers EXCLUDE REGEX "^ze-sim")
  else()
    list(FILTER drivers INCLUDE REGEX "^(ze-sim|system)")
  endif()
  if(drivers)
    chip_device_test(${name} ${ARGN} DRIVERS ${drivers})
  endif()
endfunction()

chip_hip_program(with_opencl with_opencl.hip -idirafter ${CHIP_OPENCL_INCLUDE_DIR})
target_link_libraries(with_opencl PRIVATE ${CHIP_OPENCL_LIBRARY})
chip_interop_test(sample/with_opencl opencl COMMAND $<TARGET_FILE:with_opencl> LABELS sample)

# The CUDA toolkit's loader, which this sample calls first, cuts the list short in the environment.
if(CHIP_TOOLCHAIN_PREFIX)
  file(STRINGS ${CHIP_TOOLCHAIN_PREFIX}/etc/OpenCL/vendors/pocl.icd pocl)
  add_test(NAME sample/with_opencl/cut_list COMMAND env LD_LIBRARY_PATH=${CHIP_ENVIRONMENTS}/khronos-loader/targets/x86_64-linux/lib
           OCL_ICD_FILENAMES=absent.so:${pocl} CHIP_BE=opencl $<TARGET_FILE:with_opencl>)
  set_tests_properties(sample/with_opencl/cut_list PROPERTIES LABELS sample
    ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
endif()

if(CHIP_LEVEL_ZERO_LOADER)
  chip_hip_program(with_level_zero with_level_zero.hip -idirafter ${CHIP_LEVEL_ZERO_INCLUDE_DIR})
  target_link_libraries(with_level_zero PRIVATE ${CHIP_LEVEL_ZERO_LOADER})
  chip_interop_test(sample/with_level_zero level0 COMMAND $<TARGET_FILE:with_level_zero>
                    LABELS sample intel_gpu)
endif()

# The test installs Intel's SYCL compiler, which is too large for every run.
if(intel-cpu IN_LIST CHIP_TEST_DRIVERS)
  chip_device_test(sample/with_sycl DRIVERS intel-cpu LABELS sycl full
                   COMMAND ${PROJECT_SOURCE_DIR}/tests/interop/with_sycl.sh ${PROJECT_BINARY_DIR}
                           ${CHIP_LEVEL_ZERO_INCLUDE_DIR})
  set_tests_properties(intel-cpu/sample/with_sycl PROPERTIES TIMEOUT 1800)
endif()

if(CHIP_MPICH_PREFIX)
  chip_hip_program(halo_exchange halo_exchange.hip -idirafter ${CHIP_MPICH_PREFIX}/include)
  target_link_libraries(halo_exchange PRIVATE ${CHIP_MPICH_PREFIX}/lib/libmpi.so)
  # MPICH's own libraries need a newer C++ runtime than the one that we link against.
  target_link_options(halo_exchange PRIVATE LINKER:--allow-shlib-undefined)
  chip_device_test(sample/halo_exchange LABELS mpi
                   COMMAND ${PROJECT_SOURCE_DIR}/tests/interop/four_ranks.sh
                           ${CHIP_MPICH_PREFIX}/bin/mpiexec $<TARGET_FILE:halo_exchange>)
endif()

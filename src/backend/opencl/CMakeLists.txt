find_path(CHIP_OPENCL_INCLUDE_DIR CL/cl_icd.h REQUIRED)

add_library(chip_opencl STATIC
  api.cpp context.cpp description.cpp device.cpp discover.cpp driver_list.cpp events.cpp
  first_launches.cpp kernel.cpp markers.cpp memory.cpp nvidia_assembler.cpp nvidia_channels.cpp
  nvidia_free_memory.cpp nvidia_kernels.cpp nvidia_memory.cpp nvidia_registers.cpp platforms.cpp
  program.cpp queue.cpp quirks.cpp svm_memory.cpp system_memory.cpp system_pages.cpp transfers.cpp
  usm_memory.cpp
  cpu/kernel_code.cpp cpu/kernel_signals.cpp cpu/machine_code.cpp cpu/pocl_environment.cpp
  cpu/pocl_waits.cpp
  cpu/progress_watch.cpp cpu/thread_pool.cpp)
target_include_directories(chip_opencl SYSTEM PUBLIC ${CHIP_OPENCL_INCLUDE_DIR})
target_link_libraries(chip_opencl PUBLIC chip_backend PRIVATE chip_code)

if(CHIP_TOOLCHAIN_PREFIX)
  file(CREATE_LINK ${CHIP_TOOLCHAIN_PREFIX}/etc/OpenCL/vendors ${CHIP_DATA_DIR}/opencl-vendors
       SYMBOLIC)
endif()

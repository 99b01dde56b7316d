# Compiling with this build's own hipcc.
set(CHIP_TEST_OFFLOAD_ARCH "" CACHE STRING
    "Also embed PTX for this NVIDIA architecture (such as sm_90) in the test programs")

# chip_hip_object(<variable> <name> <source> [<flag>...])
# Compiles a source with hipcc, and sets <variable> to the object, which any target can list.
function(chip_hip_object variable name source)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  set_property(GLOBAL PROPERTY CHIP_HIP_FLAGS_${source} ${ARGN})
  set(flags -std=c++20 -O2 -Wall -Wextra -Wno-missing-field-initializers -Werror)
  if(CHIP_TOOLCHAIN_PREFIX)
    # CMake links these objects against the toolchain's C library, not the system's.
    list(APPEND flags --sysroot=${CHIP_TOOLCHAIN_PREFIX}/x86_64-conda-linux-gnu/sysroot)
  endif()
  if(CHIP_TEST_OFFLOAD_ARCH)
    list(APPEND flags --offload-arch=${CHIP_TEST_OFFLOAD_ARCH})
  endif()
  add_custom_command(
    OUTPUT ${object}
    COMMAND hipcc ${flags} ${ARGN} -I${PROJECT_SOURCE_DIR}/tests -MD -MF ${object}.d
            -c ${source} -o ${object}
    DEPENDS ${source} chip_compiler "$<TARGET_PROPERTY:chip_compiler,CHIP_FILES>"
    DEPFILE ${object}.d
    COMMENT "hipcc ${name}"
    VERBATIM)
  set(${variable} ${object} PARENT_SCOPE)
endfunction()

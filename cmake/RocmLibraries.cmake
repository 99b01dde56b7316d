# Which of ROCm's libraries CHIP offers, and where upstream's headers for them are.
set(CHIP_ROCM_PREFIX ${PROJECT_SOURCE_DIR}/.env/rocm/usr CACHE PATH
    "Where the headers of ROCm's libraries are unpacked")
set(CHIP_OPENBLAS_DIR ${PROJECT_SOURCE_DIR}/.env/openblas/lib CACHE PATH
    "The folder of libopenblas.so.0, which hipBLAS, rocBLAS and hipSOLVER use on CPUs")

# chip_rocm_package(<name> <target> [SONAME <version>] [FOLDER <of its headers>]
#                   [NEEDS <package>...] [LINKS <target>...])
# One without a soname is all headers. Sets CHIP_<name>_TARGET, _SONAME and so on, and _VERSION.
macro(chip_rocm_package name target)
  cmake_parse_arguments(CHIP_${name} "" "SONAME;FOLDER" "NEEDS;LINKS" ${ARGN})
  if(NOT CHIP_${name}_FOLDER)
    set(CHIP_${name}_FOLDER ${name})
  endif()
  set(CHIP_${name}_TARGET ${target})
  list(APPEND CHIP_ROCM_PACKAGES ${name})
  if(DEFINED CHIP_${name}_SONAME)
    list(APPEND CHIP_ROCM_LIBRARIES ${name})
  endif()
  chip_upstream_version(CHIP_${name}_VERSION ${name})
  if(NOT CHIP_${name}_VERSION OR NOT EXISTS ${CHIP_ROCM_PREFIX}/include/${CHIP_${name}_FOLDER})
    list(APPEND CHIP_ROCM_MISSING ${name})
  endif()
endmacro()

function(chip_upstream_version variable name)
  set(file cmake/${name}/${name}-config-version.cmake)
  file(GLOB found CONFIGURE_DEPENDS ${CHIP_ROCM_PREFIX}/*/${file} ${CHIP_ROCM_PREFIX}/lib/*/${file})
  set(line)
  if(found)
    list(GET found 0 found)
    file(STRINGS ${found} line REGEX "^set\\(PACKAGE_VERSION \"" LIMIT_COUNT 1)
  endif()
  string(REGEX MATCH "[0-9.]+" version "${line}")
  set(${variable} ${version} PARENT_SCOPE)
endfunction()

chip_rocm_package(rocprim roc::rocprim)
chip_rocm_package(hipcub hip::hipcub NEEDS rocprim LINKS roc::rocprim_hip)
chip_rocm_package(rocthrust roc::rocthrust FOLDER thrust NEEDS rocprim LINKS roc::rocprim_hip)
chip_rocm_package(rocrand roc::rocrand SONAME 1)
chip_rocm_package(hiprand hip::hiprand SONAME 1 NEEDS rocrand LINKS roc::rocrand)
chip_rocm_package(hipblas-common roc::hipblas-common)
chip_rocm_package(hipblas roc::hipblas SONAME 2 NEEDS hipblas-common LINKS roc::hipblas-common)
chip_rocm_package(rocblas roc::rocblas SONAME 4)
chip_rocm_package(hipfft hip::hipfft SONAME 0)
chip_rocm_package(hipsparse roc::hipsparse SONAME 1)
chip_rocm_package(hipsolver roc::hipsolver SONAME 0)
if(NOT EXISTS ${CHIP_ROCM_PREFIX}/include/vkFFT.h)
  list(APPEND CHIP_ROCM_MISSING VkFFT)
endif()

# What hipcc and the packages tell a program that needs a library which is not there.
string(CONCAT CHIP_LIBRARIES_STEP "run scripts/libraries in CHIP's source folder, which builds "
       "the target 'libraries', and install again if this is an installation")

# Gives cucc hipCUB and rocThrust under the names of CUB's and Thrust's headers.
block()
  set(here ${CMAKE_CURRENT_LIST_DIR})
  set(cuda ${PROJECT_BINARY_DIR}/include/chip/cuda)

  configure_file(${here}/cub.cuh ${cuda}/cub/cub.cuh COPYONLY)
  file(GLOB_RECURSE parts RELATIVE ${CHIP_ROCM_PREFIX}/include/hipcub
       ${CHIP_ROCM_PREFIX}/include/hipcub/*.hpp)
  list(FILTER parts EXCLUDE REGEX "^(backend/|hipcub)")
  list(TRANSFORM parts REPLACE "\\.hpp$" "")
  foreach(part IN LISTS parts ITEMS util_arch util_debug version)
    file(CONFIGURE OUTPUT ${cuda}/cub/${part}.cuh CONTENT "#include <cub/cub.cuh>\n")
  endforeach()

  configure_file(${here}/par.h ${cuda}/thrust/system/hip/detail/par.h COPYONLY)
  foreach(part error execution_policy future memory memory_resource pointer vector)
    file(CONFIGURE OUTPUT ${cuda}/thrust/system/cuda/${part}.h CONTENT
         "#include <thrust/execution_policy.h>\n#include <thrust/system/hip/${part}.h>\n")
  endforeach()
endblock()

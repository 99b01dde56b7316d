# chip_blas_test(<name> <label> <command>...): on intel-cpu, which builds kernels fastest, with that
# label. A full run adds the other drivers, but spares the simulators what is itself labelled "full".
# The CPU drivers run it with the kernels, as GPUs do, and as <name>_openblas with OpenBLAS.
function(chip_blas_test name label)
  foreach(driver IN LISTS CHIP_TEST_DRIVERS)
    if("full" IN_LIST label AND driver MATCHES "^ze-sim")
      continue()
    endif()
    set(labels libraries ${label})
    if(NOT driver MATCHES "^(intel-cpu|system)$")
      list(APPEND labels full)
    endif()
    chip_device_test(libraries/${name} COMMAND env CHIP_BLAS_CPU=kernels ${ARGN} LABELS ${labels}
                     DRIVERS ${driver})
    if(driver MATCHES "^(intel-cpu|pocl)$" AND NOT name MATCHES "tiles|narrow")
      chip_device_test(libraries/${name}_openblas COMMAND ${ARGN} LABELS ${labels} DRIVERS ${driver})
    endif()
  endforeach()
endfunction()

add_executable(hipblas_behaviour behaviour.cpp)
target_include_directories(hipblas_behaviour PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(hipblas_behaviour PRIVATE hipblas pthread)
chip_blas_test(hipblas/behaviour hipblas ${CHIP_TEST_BIN_DIR}/hipblas_behaviour)

add_executable(hipblas_large_products large_products.cpp)
target_include_directories(hipblas_large_products PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(hipblas_large_products PRIVATE hipblas)
set(program ${CHIP_TEST_BIN_DIR}/hipblas_large_products)
chip_blas_test(hipblas/own_tiles "hipblas;full" ${program})
if(intel-cpu IN_LIST CHIP_TEST_DRIVERS)
  foreach(types sd h b)
    chip_device_test(libraries/hipblas/matrix_tiles_${types} LABELS libraries hipblas full
                     COMMAND env CHIP_BLAS_CPU=kernels CHIP_BLAS_TILES=matrix ${program} ${types}
                     DRIVERS intel-cpu)
  endforeach()
endif()

add_executable(hipblas_on_cpu on_cpu.cpp)
target_include_directories(hipblas_on_cpu PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(hipblas_on_cpu PRIVATE hipblas pthread ${CMAKE_DL_LIBS})
foreach(driver IN LISTS CHIP_TEST_DRIVERS)
  if(driver MATCHES "^(intel-cpu|pocl)$")
    chip_device_test(libraries/hipblas/on_cpu COMMAND ${CHIP_TEST_BIN_DIR}/hipblas_on_cpu
                     LABELS libraries hipblas DRIVERS ${driver})
  endif()
endforeach()

set(program ${CHIP_TEST_BIN_DIR}/hipblas_cuda_names)
add_custom_command(
  OUTPUT ${program}
  COMMAND ${CHIP_BIN_DIR}/cucc -std=c++20 -Werror all-warnings -I${PROJECT_SOURCE_DIR}/tests
          ${CMAKE_CURRENT_SOURCE_DIR}/cuda_names.cu -o ${program} -lhipblas
  DEPENDS cuda_names.cu chip hipblas ${CHIP_HEADERS}
  COMMENT "cucc hipblas_cuda_names"
  VERBATIM)
add_custom_target(hipblas_cuda_test ALL DEPENDS ${program})
chip_blas_test(hipblas/cuda_names hipblas ${program})

set(reference ${CHIP_ENVIRONMENTS}/netlib/lib/liblapack.so.3)
if(NOT EXISTS ${reference})
  return()
endif()
add_library(blas_comparison STATIC arguments.cpp comparison.cpp)
target_include_directories(blas_comparison PUBLIC . ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(blas_comparison PRIVATE REFERENCE_LIBRARY="${reference}"
                           LIBRARY_FOLDER="${CHIP_LIB_DIR}")
target_link_libraries(blas_comparison PUBLIC CHIP ${CMAKE_DL_LIBS})

add_executable(blas_routines routines.cpp)
target_compile_options(blas_routines PRIVATE -O0)
target_link_libraries(blas_routines PRIVATE blas_comparison)
add_dependencies(blas_routines hipblas rocblas)

set(program ${CHIP_TEST_BIN_DIR}/blas_routines)
chip_blas_test(hipblas/s_z hipblas ${program} hipblas sz)
chip_blas_test(hipblas/narrow hipblas ${program} hipblas hbq)
chip_blas_test(hipblas/d_c "hipblas;full" ${program} hipblas dc)
# The tiles that NVIDIA's GPUs get, and Intel's.
chip_blas_test(hipblas/large_tiles "hipblas;full" env CHIP_BLAS_TILES=large ${program} hipblas sdh)
chip_blas_test(hipblas/small_tiles "hipblas;full" env CHIP_BLAS_TILES=small ${program} hipblas zq)

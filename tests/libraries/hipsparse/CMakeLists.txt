add_library(hipsparse_matrices STATIC matrices.cpp)
target_include_directories(hipsparse_matrices PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(hipsparse_matrices PUBLIC hipsparse pthread)
foreach(program behaviour operations)
  add_executable(hipsparse_${program} ${program}.cpp)
  target_compile_options(hipsparse_${program} PRIVATE -O0)
  target_link_libraries(hipsparse_${program} PRIVATE hipsparse_matrices)
endforeach()

# Each type compiles its own kernels, so a default run takes the two that differ most on one driver.
foreach(driver IN LISTS CHIP_TEST_DRIVERS)
  set(labels libraries hipsparse)
  if(NOT driver MATCHES "^(intel-cpu|system)$")
    list(APPEND labels full)
  endif()
  chip_device_test(hipsparse/behaviour COMMAND $<TARGET_FILE:hipsparse_behaviour>
                   DRIVERS ${driver} LABELS ${labels})
  foreach(type s z d c)
    if(type STREQUAL d)
      list(APPEND labels full)
    endif()
    set(command $<TARGET_FILE:hipsparse_operations> ${type})
    # With a GPU's SpMV, and then with a CPU's own.
    chip_device_test(hipsparse/operations_${type} COMMAND env CHIP_SPMV=balanced ${command}
                     DRIVERS ${driver} LABELS ${labels})
    if(driver MATCHES "^(intel-cpu|pocl)$")
      chip_device_test(hipsparse/operations_${type}_rows COMMAND ${command}
                       DRIVERS ${driver} LABELS ${labels})
    endif()
  endforeach()
endforeach()

# rocRAND's and hipRAND's host APIs.
foreach(name sequences calls)
  add_executable(rand_${name} ${name}.cpp)
  target_include_directories(rand_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(rand_${name} PRIVATE hiprand rocrand pthread)
endforeach()

chip_device_test(libraries/rand_calls COMMAND ${CHIP_TEST_BIN_DIR}/rand_calls LABELS libraries)

# It launches every kernel, which only Intel's CPU driver builds quickly.
foreach(driver IN LISTS CHIP_TEST_DRIVERS)
  set(labels libraries)
  if(driver MATCHES "^ze-sim-")
    continue()
  elseif(driver MATCHES "^(pocl|ze-sim)$")
    list(APPEND labels full)
  endif()
  chip_device_test(libraries/rand_sequences COMMAND ${CHIP_TEST_BIN_DIR}/rand_sequences
                   LABELS ${labels} DRIVERS ${driver})
endforeach()

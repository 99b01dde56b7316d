# One suite for the backend interface, run on both backends.
chip_hip_object(kernels contract_kernels kernels.hip --cuda-device-only)
add_custom_target(contract_kernels DEPENDS ${kernels})

add_library(contract_images STATIC images.cpp)
target_include_directories(contract_images PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(contract_images PUBLIC chip_code)
add_dependencies(contract_images contract_kernels)

add_executable(contract
  calls.cpp faults.cpp fixture.cpp launches.cpp level_zero.cpp memory.cpp ordering.cpp
  recordings.cpp)
target_link_libraries(contract PRIVATE
  contract_images chip_level_zero chip_opencl Catch2::Catch2WithMain)

# chip_contract_test(<name> <driver> <Catch2 filter> [ENVIRONMENT <setting>...] [LABELS <label>...])
function(chip_contract_test name driver filter)
  cmake_parse_arguments(PARSE_ARGV 3 test "" "" "ENVIRONMENT;LABELS")
  chip_device_test(${name} DRIVERS ${driver} LABELS contract ${test_LABELS}
                   CATCH2 contract ${filter})
  set_property(TEST ${driver}/${name} APPEND PROPERTY ENVIRONMENT ${test_ENVIRONMENT})
endfunction()

foreach(driver IN LISTS CHIP_TEST_DRIVERS)
  if(driver MATCHES "^ze-sim")
    set(filter "[calls],[clock],[launch],[memory],[order],[threads],[simulated]")
    if(NOT driver STREQUAL ze-sim-old)
      string(APPEND filter ",[recent]")
    endif()
    chip_contract_test(contract ${driver} ${filter})
  else()
    chip_contract_test(contract ${driver} "~[.]")
  endif()
endforeach()

# The memory models that GPUs use under OpenCL.
foreach(driver pocl intel-cpu)
  if(driver IN_LIST CHIP_TEST_DRIVERS)
    foreach(model usm svm)
      chip_contract_test(contract/${model} ${driver} "~[.]" ENVIRONMENT CHIP_CONTRACT_MEMORY=${model})
    endforeach()
  endif()
endforeach()

# The leak checker needs a backend that is destroyed, and the events checker a single thread.
set(checkers ZEL_ENABLE_BASIC_LEAK_CHECKER=1 ZEL_ENABLE_EVENTS_CHECKER=1)

foreach(driver ze-sim ze-sim-old)
  if(driver IN_LIST CHIP_TEST_DRIVERS)
    chip_contract_test(contract/faults ${driver} "[faults]")
    chip_contract_test(contract/checkers ${driver} "[calls],[order]" ENVIRONMENT ${checkers})
  endif()
endforeach()

foreach(driver IN LISTS CHIP_CAPTURE_DRIVERS)
  chip_contract_test(contract/level0 ${driver} "[calls]" ENVIRONMENT CHIP_BE=level0 ${checkers})
  chip_contract_test(contract/opencl ${driver} "[calls]" ENVIRONMENT CHIP_BE=opencl)
endforeach()

# The tools as users run them. Each script works in a scratch folder whose name has a space.
foreach(script bare_clang makefile_options separate_compilation)
  chip_device_test(integration/${script} LABELS integration
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR})
endforeach()

list(GET CHIP_TEST_DRIVERS 0 first_driver)
chip_device_test(integration/dump_ir LABELS integration DRIVERS ${first_driver}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/dump_ir.sh ${PROJECT_BINARY_DIR})

foreach(driver pocl intel-cpu ze-sim)
  if(driver IN_LIST CHIP_TEST_DRIVERS)
    chip_device_test(integration/shared_cache LABELS integration DRIVERS ${driver}
                     COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shared_cache.sh ${PROJECT_BINARY_DIR})
  endif()
endforeach()

if(CHIP_TOOLCHAIN_PREFIX)
  add_test(NAME integration/check_gpu
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_gpu.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(integration/check_gpu PROPERTIES LABELS integration TIMEOUT 120
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CHIP_TOOLCHAIN_PREFIX}/bin)
endif()

foreach(script lean_code optional_instructions refusals)
  add_test(NAME integration/${script}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(integration/${script} PROPERTIES LABELS integration SKIP_RETURN_CODE 4)
endforeach()

find_program(CHIP_SPIRV_VAL spirv-val REQUIRED)
cmake_path(GET CHIP_SPIRV_VAL PARENT_PATH spirv_tools)
foreach(part main others)
  add_test(NAME integration/valid_modules/${part}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/valid_modules.sh ${PROJECT_BINARY_DIR} ${part})
  set_tests_properties(integration/valid_modules/${part} PROPERTIES
    LABELS integration TIMEOUT 900 ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${spirv_tools})
endforeach()
set_property(TEST integration/valid_modules/others APPEND PROPERTY LABELS full)

if(CHIP_TOOLCHAIN_PREFIX AND PROJECT_BINARY_DIR STREQUAL ${PROJECT_SOURCE_DIR}/build)
  add_test(NAME integration/scripts
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts.sh ${PROJECT_BINARY_DIR})
  # scripts/run builds, which must not happen beside other tests.
  set_tests_properties(integration/scripts PROPERTIES LABELS integration RUN_SERIAL ON)
endif()

add_executable(stored_code stored_code.cpp)
target_include_directories(stored_code PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(stored_code PRIVATE CHIP)
foreach(format format_1 format_2)
  chip_device_test(integration/stored_code/${format} LABELS integration
                   COMMAND ${CHIP_TEST_BIN_DIR}/stored_code ${CMAKE_CURRENT_SOURCE_DIR}/stored/${format}.co)
endforeach()

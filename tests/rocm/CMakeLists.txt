# CHIP in ROCm's place: its libraries, its headers and its tools.
set(amd_headers ${CHIP_ENVIRONMENTS}/amd-headers/usr/include)
chip_device_test(rocm/amd_libraries LABELS rocm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/amd_libraries.sh
                 ${PROJECT_BINARY_DIR} ${CHIP_ENVIRONMENTS}/amd-libraries/lib ${amd_headers})

add_test(NAME rocm/amd_headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/amd_headers.sh
         ${PROJECT_BINARY_DIR} ${amd_headers})
set_tests_properties(rocm/amd_headers PROPERTIES LABELS rocm SKIP_RETURN_CODE 4)

add_test(NAME rocm/user_macros COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/user_macros.sh ${PROJECT_BINARY_DIR})
set_tests_properties(rocm/user_macros PROPERTIES LABELS rocm)

foreach(script amd_targets code_objects tools)
  chip_tool_test(rocm/${script} LABELS rocm
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR})
endforeach()

add_executable(one_runtime one_runtime.cpp)
target_include_directories(one_runtime PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(one_runtime PRIVATE CHIP ${CMAKE_DL_LIBS})
chip_tool_test(rocm/one_runtime LABELS rocm COMMAND $<TARGET_FILE:one_runtime>)

# The scripts compile it; here it meets the project's warnings and clang-tidy.
add_library(host_program OBJECT host_program.c)
target_link_libraries(host_program PRIVATE CHIP)

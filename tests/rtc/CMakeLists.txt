add_executable(rtc compiling.cpp linking.cpp)
target_compile_options(rtc PRIVATE -O0)
target_compile_definitions(rtc PRIVATE ARCHIVER="${CMAKE_AR}")
target_link_libraries(rtc PRIVATE hiprtc_6 CHIP chip_support Catch2::Catch2WithMain)
add_dependencies(rtc chip)
chip_device_test(rtc/running COMMAND $<TARGET_FILE:rtc> [device] LABELS rtc)
add_test(NAME rtc/without_device COMMAND rtc ~[device])
set_tests_properties(rtc/without_device PROPERTIES
  LABELS rtc ENVIRONMENT "HIP_VISIBLE_DEVICES=-1;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")

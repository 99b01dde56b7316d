# Installs what the target `chip` builds, and those of ROCm's libraries that are built, each file in
# the place that it has in the build folder.
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  # Not /usr/local, where the links to a private toolchain's libraries would serve every program.
  set_property(CACHE CMAKE_INSTALL_PREFIX PROPERTY VALUE /opt/chip)
endif()

get_target_property(products chip MANUALLY_ADDED_DEPENDENCIES)
get_target_property(compiler_parts chip_compiler MANUALLY_ADDED_DEPENDENCIES)
get_property(rocm_libraries TARGET libraries PROPERTY MANUALLY_ADDED_DEPENDENCIES)
foreach(target IN LISTS products compiler_parts rocm_libraries)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    get_target_property(folder ${target} RUNTIME_OUTPUT_DIRECTORY)
  elseif(type MATCHES "SHARED|MODULE")
    get_target_property(folder ${target} LIBRARY_OUTPUT_DIRECTORY)
  else()
    continue()
  endif()
  get_target_property(has_search_path ${target} INSTALL_RPATH)
  if(target IN_LIST rocm_libraries)
    set_property(TARGET ${target} PROPERTY INSTALL_RPATH "$ORIGIN")
  elseif(NOT has_search_path)
    cmake_path(RELATIVE_PATH CHIP_LIB_DIR BASE_DIRECTORY ${folder} OUTPUT_VARIABLE libraries)
    set_property(TARGET ${target} PROPERTY INSTALL_RPATH "$ORIGIN/${libraries}" ${LLVM_LIBRARY_DIR})
  endif()
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_BINARY_DIR})
  if(target IN_LIST rocm_libraries)
    install(TARGETS ${target} LIBRARY DESTINATION ${folder} NAMELINK_SKIP OPTIONAL)
  else()
    install(TARGETS ${target} DESTINATION ${folder})
  endif()
  if(type STREQUAL SHARED_LIBRARY)
    list(APPEND runtime_libraries ${target})
  endif()
endforeach()

install(DIRECTORY ${PROJECT_BINARY_DIR}/include DESTINATION .)
install(DIRECTORY ${CHIP_LIB_DIR}/cmake ${CHIP_LIB_DIR}/pkgconfig DESTINATION lib)
install(FILES LICENSE DESTINATION share/doc/chip)
install(CODE "set(build [[${PROJECT_BINARY_DIR}]])")
install(SCRIPT cmake/InstallLinksAndData.cmake)

# The component `runtime` is what programs need on a machine that has no toolchain.
set(runtime COMPONENT runtime EXCLUDE_FROM_ALL)
install(CODE "
  set(toolchain [[${CHIP_TOOLCHAIN_PREFIX}]])
  set(compiler [[${CMAKE_CXX_COMPILER}]])
  set(llvm_tools [[${LLVM_TOOLS_BINARY_DIR}]])
  set(llvm_version ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})
  set(openblas [[${CHIP_DATA_DIR}/openblas]])
  set(hipblas [[${CHIP_LIB_DIR}/libhipblas.so]])
  set(translator [[${CHIP_LLVM_SPIRV}]])
  set(specialiser [[$<TARGET_FILE:chip-jit>]])" ${runtime})
install(SCRIPT cmake/InstallRuntime.cmake ${runtime})
install(TARGETS ${runtime_libraries} LIBRARY DESTINATION lib NAMELINK_SKIP OPTIONAL ${runtime})
# Most of their size is the debug information of the C++ library in them.
install(CODE [[
  file(GLOB libraries "${root}/lib/*.so*")
  run(${llvm_tools}/llvm-strip --strip-debug ${libraries})]] ${runtime})
install(TARGETS chip-assemble chip-probe DESTINATION libexec/chip ${runtime})
install(FILES ${CHIP_DATA_DIR}/probe.co DESTINATION lib/chip ${runtime})
install(FILES LICENSE DESTINATION share/doc/chip ${runtime})

# rocRAND's tables for 64-bit Sobol sequences would make the runtime a third larger.
foreach(table mt19937_jump sobol32_direction_vectors scrambled_sobol32_direction_vectors)
  install(FILES ${CHIP_DATA_DIR}/rocrand/${table} DESTINATION lib/chip/rocrand OPTIONAL ${runtime})
endforeach()
foreach(table sobol64_direction_vectors scrambled_sobol64_direction_vectors)
  install(FILES ${CHIP_DATA_DIR}/rocrand/${table} DESTINATION lib/chip/rocrand
          COMPONENT sobol64 EXCLUDE_FROM_ALL)
endforeach()

# It is NVIDIA's, and not open source, so it is copied only for someone who asks.
if(CHIP_LIBDEVICE)
  file(REAL_PATH ${CHIP_LIBDEVICE} libdevice)
  install(FILES ${libdevice} DESTINATION lib/chip RENAME libdevice.10.bc
          COMPONENT libdevice EXCLUDE_FROM_ALL)
endif()

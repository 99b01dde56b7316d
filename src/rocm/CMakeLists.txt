# Libraries with the names and symbol versions of AMD's. They hold no state: each function jumps to
# libCHIP's, which it knows by a second name, as its own would find itself.
get_target_property(functions CHIP CHIP_FUNCTIONS)
list(FILTER functions EXCLUDE REGEX "^chip")  # CHIP's own

# rocm_library(<name> <major> [UNVERSIONED] FORWARD <function@version>... [OWN <function@version>...]
#              [SOURCES <file>...])
# The sources define the OWN functions, which take the place of any forwarded ones of that name.
function(rocm_library name major)
  cmake_parse_arguments(PARSE_ARGV 2 library UNVERSIONED "" "FORWARD;OWN;SOURCES")
  set(target ${name}_${major})
  list(REMOVE_ITEM library_FORWARD ${library_OWN})
  list(TRANSFORM library_FORWARD REPLACE "(.*)@.*" "CHIP_FORWARD(\\1)\n" OUTPUT_VARIABLE jumps)
  string(JOIN "" jumps "#include \"rocm/forward.h\"\n" ${jumps})
  file(CONFIGURE OUTPUT ${target}.c CONTENT "${jumps}")

  add_library(${target} SHARED ${CMAKE_CURRENT_BINARY_DIR}/${target}.c ${library_SOURCES})
  target_link_libraries(${target} PRIVATE CHIP chip_support)
  target_link_options(${target} PRIVATE LINKER:--as-needed,-Bsymbolic,-z,defs)
  chip_embed_cxx_library(${target})
  if(NOT library_UNVERSIONED)
    chip_version_script(script ${library_FORWARD} ${library_OWN})
    file(CONFIGURE OUTPUT ${target}.map CONTENT "${script}")
    set(map ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    target_link_options(${target} PRIVATE LINKER:--version-script=${map},--no-undefined-version)
    set_property(TARGET ${target} PROPERTY LINK_DEPENDS ${map})
  endif()
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name}
    SUFFIX .so.${major}
    LIBRARY_OUTPUT_DIRECTORY ${CHIP_LIB_DIR}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH "$ORIGIN")
  add_dependencies(chip ${target})
endfunction()

set(runtime ${functions})
list(FILTER runtime EXCLUDE REGEX "^hiprtc")
set(rtc ${functions})
list(FILTER rtc INCLUDE REGEX "^hiprtc")
set(undeclared
  _Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_j@4.2
  _Z24hipHccModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_@4.2
  __gnu_f2h_ieee@4.2
  __gnu_h2f_ieee@4.2
  __hipGetPCH@4.2
  amd_dbgapi_get_build_id@4.5
  amd_dbgapi_get_build_name@4.5
  amd_dbgapi_get_git_hash@4.5
  hipGetCmdName@4.2
  hipRegisterTracerCallback@5.3)
set(changed_in_7
  hipDriverGetVersion@4.2
  hipDrvGraphAddMemsetNode@5.6
  hipDrvGraphExecMemsetNodeSetParams@6.2
  hipGetProcAddress@6.1
  hipRuntimeGetVersion@4.2)

add_library(chip_undeclared OBJECT undeclared.cpp)
target_link_libraries(chip_undeclared PRIVATE CHIP chip_support)
set(objects $<TARGET_OBJECTS:chip_undeclared>)

rocm_library(amdhip64 6 FORWARD ${runtime} ${rtc} OWN ${undeclared} SOURCES ${objects})
rocm_library(amdhip64 7 FORWARD ${runtime} OWN ${undeclared} ${changed_in_7}
             SOURCES ${objects} hip_7.cpp)
rocm_library(hiprtc 6 UNVERSIONED FORWARD ${rtc})
rocm_library(hiprtc 7 UNVERSIONED FORWARD ${rtc})

# What -l finds matches the headers.
foreach(name amdhip64 hiprtc)
  file(CREATE_LINK lib${name}.so.6 ${CHIP_LIB_DIR}/lib${name}.so SYMBOLIC)
endforeach()

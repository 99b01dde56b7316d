# ROCm's libraries, a folder each. They use only the public HIP API, and upstream's own headers.
if(CHIP_ROCM_MISSING)
  list(JOIN CHIP_ROCM_MISSING ", " missing)
  string(CONCAT advice "ROCm's libraries are left out, as ${CHIP_ROCM_PREFIX} lacks ${missing}. "
         "Unpack the development packages of ROCm 6.4 and the headers of VkFFT 1.3.4 there, or name "
         "their folder with -DCHIP_ROCM_PREFIX. See docs/libraries.md.")
  message(STATUS ${advice})
  add_custom_target(libraries COMMAND ${CMAKE_COMMAND} -E echo ${advice}
                    COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
  return()
endif()

# They take minutes to build, so `chip` leaves them out.
add_custom_target(libraries ALL)
add_dependencies(libraries chip)

include(upstream/Headers.cmake)
include(upstream/BuildTools.cmake)
include(cuda/Headers.cmake)

# chip_library(<name> <soname's version> <source>...): lib<name>.so, of .cpp and .hip sources.
function(chip_library name version)
  set(sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "\\.hip$")
  list(FILTER ARGN INCLUDE REGEX "\\.hip$")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM stem)
    chip_hip_object(object ${name}_${stem} ${source} -O3 -fPIC -fvisibility=hidden
                    -I${PROJECT_SOURCE_DIR}/src)
    list(APPEND sources ${object})
  endforeach()
  add_library(${name} SHARED ${sources})
  add_dependencies(${name} chip_headers)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${name} SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/include)
  target_link_libraries(${name} PUBLIC CHIP)
  target_link_options(${name} PRIVATE LINKER:-z,defs)
  chip_embed_cxx_library(${name})
  set_target_properties(${name} PROPERTIES
    LINKER_LANGUAGE CXX SOVERSION ${version} LIBRARY_OUTPUT_DIRECTORY ${CHIP_LIB_DIR})
  add_dependencies(libraries ${name})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

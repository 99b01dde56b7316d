# ROCm's libraries, a folder each. They use only the public HIP API, and upstream's own headers.
set(CHIP_ROCM_PREFIX ${PROJECT_SOURCE_DIR}/.env/rocm/usr CACHE PATH
    "Where the headers of ROCm's libraries are unpacked")
if(NOT EXISTS ${CHIP_ROCM_PREFIX}/include)
  return()
endif()

# They take minutes to build, so `chip` leaves them out.
add_custom_target(libraries ALL)

# chip_upstream_headers(<folder>...): shows those of upstream's headers in include/.
function(chip_upstream_headers)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
  foreach(folder IN LISTS ARGN)
    file(CREATE_LINK ${CHIP_ROCM_PREFIX}/include/${folder} ${PROJECT_BINARY_DIR}/include/${folder}
         SYMBOLIC)
  endforeach()
endfunction()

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
  set_target_properties(${name} PROPERTIES
    LINKER_LANGUAGE CXX SOVERSION ${version} LIBRARY_OUTPUT_DIRECTORY ${CHIP_LIB_DIR})
  add_dependencies(libraries ${name})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

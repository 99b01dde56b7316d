# Run by `cmake --install --component runtime`. It copies chip-jit, and the parts of the toolchain
# that CHIP loads or runs, so that the tree needs only the C library and a driver.
cmake_policy(VERSION 3.25)
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
set(root $ENV{DESTDIR}${prefix})
set(helpers ${root}/libexec/chip)
# Not in lib/, which users put on LD_LIBRARY_PATH: a driver may want a whole LLVM of this name.
set(private ${helpers}/llvm)

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

macro(record file)
  message(STATUS "Installing: ${file}")
  string(LENGTH "$ENV{DESTDIR}" staging_length)
  string(SUBSTRING "${file}" ${staging_length} -1 installed)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${installed})
  file(REMOVE ${file})
endmacro()

macro(copy_stripped source destination)
  record(${destination})
  run(${llvm_tools}/llvm-strip --strip-unneeded ${source} -o ${destination})
endmacro()

if(IS_SYMLINK ${root}/lib/chip/toolchain OR EXISTS ${root}/bin/hipcc)
  message(FATAL_ERROR "${root} holds a whole installation. Give the runtime a folder of its own.")
endif()
if(NOT toolchain)
  message(FATAL_ERROR "The runtime is made from the toolchain that scripts/setup installs.")
endif()
file(READ ${translator} magic LIMIT 4 HEX)
if(NOT magic STREQUAL 7f454c46)
  message(FATAL_ERROR "${translator} is a script, so the runtime cannot take it along.")
endif()

file(MAKE_DIRECTORY ${private} ${root}/lib)
foreach(name libstdc++.so.6 libgcc_s.so.1 libomp.so libz.so.1 libzstd.so.1)
  copy_stripped(${toolchain}/lib/${name} ${root}/lib/${name})
  if(NOT name STREQUAL libomp.so)  # which only programs use
    record(${private}/${name})
    file(CREATE_LINK ../../../lib/${name} ${private}/${name} SYMBOLIC)
  endif()
endforeach()

set(llvm_users ${helpers}/chip-jit ${helpers}/llvm-spirv)
copy_stripped(${specialiser} ${helpers}/chip-jit)
copy_stripped(${translator} ${helpers}/llvm-spirv)
foreach(program IN LISTS llvm_users)
  file(RPATH_SET FILE ${program} NEW_RPATH "$ORIGIN/llvm")
endforeach()
run(${llvm_tools}/llvm-readelf --needed-libs ${translator})
string(REGEX MATCHALL "lib[A-Z]*SPIRV[^ \n]*" translator_libraries "${output}")
foreach(name IN LISTS translator_libraries)
  copy_stripped(${toolchain}/lib/${name} ${private}/${name})
  list(APPEND llvm_users ${private}/${name})
endforeach()

# The translator comes only linked to the shared libLLVM, which has every target and loads libxml2
# and ICU. So that library is linked again from LLVM's archives, with just what these files import.
run(${llvm_tools}/llvm-nm --dynamic ${llvm_users})
string(REGEX MATCHALL "[^ \n@]+@LLVM_[0-9.]+" imports "${output}")
list(TRANSFORM imports REPLACE "@.*" "")
list(REMOVE_DUPLICATES imports)
# Both sides define a template's static variables, whose addresses LLVM uses as keys.
string(REGEX MATCHALL " [Vu] _Z[^\n@]+" shared_variables "${output}")
list(TRANSFORM shared_variables REPLACE ".* " "")
string(JOIN "; " exports ${imports} ${shared_variables})
list(TRANSFORM imports PREPEND --require-defined=)
list(JOIN imports "\n" roots)
file(WRITE ${private}/exports.map "LLVM_${llvm_version} { global: ${exports}; local: *; };\n")
file(WRITE ${private}/roots.txt "${roots}\n")
run(${llvm_tools}/llvm-config --link-static --libs passes nvptx irreader linker bitwriter)
separate_arguments(archives UNIX_COMMAND "${output}")
set(llvm libLLVM.so.${llvm_version})
record(${private}/${llvm})
run(${compiler} -shared -s -o ${private}/${llvm} -Wl,@roots.txt,--version-script=exports.map
    -Wl,-soname,${llvm},-rpath,$ORIGIN,--gc-sections,-z,defs,-Bsymbolic-functions
    -L${toolchain}/lib ${archives} -lz -lzstd -ldl -lpthread WORKING_DIRECTORY ${private})
file(REMOVE ${private}/exports.map ${private}/roots.txt)

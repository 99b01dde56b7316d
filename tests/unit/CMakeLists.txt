add_subdirectory(code)
add_subdirectory(runtime)

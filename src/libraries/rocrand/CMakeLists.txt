chip_library(rocrand 1 api.cpp discrete.cpp generator.cpp engines.hip)

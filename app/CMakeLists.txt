find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp cli/*.cpp)
add_executable(indt ${sources})
indt_group_by_folder(indt)
target_include_directories(indt PRIVATE .)
target_link_libraries(indt PRIVATE indt_ui CLI11::CLI11)

set_source_files_properties(cli/parser.cpp PROPERTIES COMPILE_OPTIONS -O0) # slow to optimise, and run once
set_target_properties(indt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

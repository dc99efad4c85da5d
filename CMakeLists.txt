cmake_minimum_required(VERSION 3.22)
project(indt VERSION 2.0.0 LANGUAGES CXX DESCRIPTION "Implicit Neural Decision Trees")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
option(INDT_TESTS "Build the tests and benchmarks" OFF)
option(INDT_CORE_ONLY "Build only the core and the Python module, as pip does, which needs no Qt" OFF)
option(INDT_WERROR "Treat warnings as errors" OFF)
set(INDT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Without contraction, arithmetic outside the kernels rounds alike on every CPU.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off
                    -fno-semantic-interposition -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>) # g++ 12 raises it falsely inside std::string
if(INDT_WERROR)
    add_compile_options(-Werror)
endif()
if(INDT_SANITIZE)
    add_compile_options(-fsanitize=${INDT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${INDT_SANITIZE})
endif()

# Qt's and Eigen's headers take longer to compile than the code that uses them, so each folder is one translation unit.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
function(indt_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

if(INDT_CORE_ONLY)
    add_subdirectory(engine)
    add_subdirectory(app/python)
    return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg PrintSupport)

add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)
include(resources/packaging/install.cmake)
if(INDT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

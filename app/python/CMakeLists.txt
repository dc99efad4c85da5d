# The extension module, for the Python that INDT_PYTHON names. It lands in the folder INDT_MODULE_FOLDER.
set(Python_EXECUTABLE ${INDT_PYTHON})
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${INDT_PYTHON} -m pybind11 --cmakedir
    OUTPUT_VARIABLE pybind11_DIR OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 2.10 REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
pybind11_add_module(_engine NO_EXTRAS ${sources})
indt_group_by_folder(_engine)
target_compile_definitions(_engine PRIVATE INDT_VERSION="${PROJECT_VERSION}")
target_compile_options(_engine PRIVATE -O1) # it only passes values on, and is slow to optimise
target_link_libraries(_engine PRIVATE indt_core)
target_link_options(_engine PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${INDT_MODULE_FOLDER})

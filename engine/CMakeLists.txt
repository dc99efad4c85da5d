find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(hwy 1.0 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Protobuf REQUIRED) # ONNX's package needs it found first
find_package(ONNX REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(BLAKE2_LIBRARY b2 REQUIRED)

# The core is all of the engine but the readers of data files, which alone use Qt.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB file_readers CONFIGURE_DEPENDS reading/*.cpp reading/source/*.cpp reading/layout/*.cpp reading/workbook/*.cpp)
list(REMOVE_ITEM sources ${file_readers} ${CMAKE_CURRENT_SOURCE_DIR}/public/model.cpp)
add_library(indt_core STATIC ${sources})
indt_group_by_folder(indt_core)
target_include_directories(indt_core PUBLIC .)
target_link_libraries(indt_core
    PUBLIC Threads::Threads nlohmann_json::nlohmann_json ICU::uc
    PRIVATE Eigen3::Eigen hwy::hwy hwy::hwy_contrib onnx_proto ZLIB::ZLIB ICU::i18n ${CSV_LIBRARY} ${BLAKE2_LIBRARY})
# The kernels keep vectors in arrays, which vectors of unknown length do not allow.
set_source_files_properties(siren/kernels/dispatch.cpp siren/kernels/forward_in_double.cpp explaining/simd/dispatch.cpp
    PROPERTIES COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")
# Decoding must give the same bits on CPUs with and without fused multiply-adds.
set_source_files_properties(siren/kernels/forward_in_double.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
if(INDT_SANITIZE) # tracking the scope of each temporary vector, unoptimised, would double the tests' time
    set_source_files_properties(siren/kernels/dispatch.cpp explaining/simd/dispatch.cpp PROPERTIES
        COMPILE_OPTIONS "-O3;-fno-sanitize-address-use-after-scope")
endif()

if(INDT_CORE_ONLY)
    return()
endif()

find_package(EXPAT REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
add_library(indt_files STATIC ${file_readers})
indt_group_by_folder(indt_files)
target_link_libraries(indt_files PUBLIC indt_core PRIVATE Qt6::Core EXPAT::EXPAT ${ZIP_LIBRARY})

# What other programs link. It shows the one public header's names and no others, so its users need no other package.
add_library(indt_engine SHARED public/model.cpp)
target_link_libraries(indt_engine PRIVATE indt_files)
target_link_options(indt_engine PRIVATE LINKER:--exclude-libs,ALL)
target_compile_features(indt_engine PUBLIC cxx_std_17)
target_include_directories(indt_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/public> $<INSTALL_INTERFACE:include>)
set_target_properties(indt_engine PROPERTIES OUTPUT_NAME indt EXPORT_NAME engine VERSION ${PROJECT_VERSION} SOVERSION 1)

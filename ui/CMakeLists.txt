find_package(QCustomPlotQt6 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(indt_ui STATIC ${sources})
set_target_properties(indt_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
indt_group_by_folder(indt_ui)
target_include_directories(indt_ui PUBLIC .)
target_compile_definitions(indt_ui PUBLIC INDT_VERSION="${PROJECT_VERSION}")
target_link_libraries(indt_ui PUBLIC indt_files Qt6::Widgets Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB bundled CONFIGURE_DEPENDS ${resources}/docs/*.md ${resources}/icons/* ${resources}/samples/*.csv)
qt_add_resources(indt_ui bundled PREFIX / BASE ${resources} FILES ${bundled})

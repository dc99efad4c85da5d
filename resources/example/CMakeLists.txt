cmake_minimum_required(VERSION 3.22)
project(indt_example CXX)

find_package(indt 1 REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE indt::engine)

cmake_minimum_required(VERSION 3.10)
project(repair CXX)

find_package(onnxsurg 0.1 REQUIRED)

add_executable(repair repair.cpp)
target_link_libraries(repair PRIVATE onnxsurg::onnxsurg)

add_executable(repair-static repair.cpp)
target_link_libraries(repair-static PRIVATE onnxsurg::static)

add_executable(prepare prepare.cpp)
target_link_libraries(prepare PRIVATE onnxsurg::onnxsurg)

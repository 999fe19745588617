# In an unpacked release:
#
#   cmake -S examples/cpp -B build -DCMAKE_PREFIX_PATH="$PWD"
#   cmake --build build
cmake_minimum_required(VERSION 3.21)
project(parade CXX)

find_package(throng REQUIRED)
find_package(Vulkan REQUIRED)
find_program(GLSLANG glslangValidator HINTS "$ENV{VULKAN_SDK}/bin" REQUIRED)

# Each shader becomes a header with its SPIR-V. It is compiled again when Throng's include changes.
foreach(stage vert frag)
  add_custom_command(
    OUTPUT box_${stage}.h
    COMMAND "${GLSLANG}" --quiet --target-env vulkan1.1 "-I${throng_GLSL_DIR}" --vn box_${stage} -o box_${stage}.h "${CMAKE_CURRENT_SOURCE_DIR}/box.${stage}"
    DEPENDS box.${stage} "${throng_GLSL_DIR}/throng.glsl"
    VERBATIM)
endforeach()

add_executable(parade main.cpp army.cpp gpu.cpp renderer.cpp target.cpp png.cpp box_vert.h box_frag.h)
target_compile_features(parade PRIVATE cxx_std_20)
target_include_directories(parade PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(parade PRIVATE throng::throng Vulkan::Vulkan)

if(WIN32) # which looks for a DLL beside the program
  add_custom_command(TARGET parade POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:throng::throng> $<TARGET_FILE_DIR:parade> VERBATIM)
endif()

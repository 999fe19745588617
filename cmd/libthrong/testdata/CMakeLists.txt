# The checks of the C library, as a program that is built against a release.
cmake_minimum_required(VERSION 3.21)
project(checks C)

find_package(throng REQUIRED)
find_package(Threads REQUIRED)

add_executable(checks main.c guards.c scene.c device.c process.c)
target_compile_options(checks PRIVATE -Wall -Wextra -Werror)
target_link_libraries(checks PRIVATE throng::throng Threads::Threads)

if(WIN32)
  target_link_options(checks PRIVATE -static) # for the threads
else()
  find_package(Vulkan REQUIRED)
  target_sources(checks PRIVATE adopted.c)
  target_link_libraries(checks PRIVATE Vulkan::Vulkan)

  add_executable(plugin_host plugin_host.c)
  target_include_directories(plugin_host PRIVATE $<TARGET_PROPERTY:throng::throng,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(plugin_host PRIVATE ${CMAKE_DL_LIBS})
endif()

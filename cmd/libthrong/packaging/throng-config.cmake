# find_package(throng) gives the target throng::throng, and throng_GLSL_DIR, the folder of the GLSL includes.
# Every path is relative to this file, so the package works wherever it is unpacked.
get_filename_component(_throng_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_throng_prefix "${_throng_prefix}/../../.." ABSOLUTE)
set(throng_GLSL_DIR "${_throng_prefix}/share/throng/glsl")

if(WIN32)
  set(_throng_library "${_throng_prefix}/bin/throng.dll")
else()
  set(_throng_library "${_throng_prefix}/lib/libthrong.so")
endif()

if(NOT EXISTS "${_throng_library}")
  set(throng_FOUND FALSE)
  set(throng_NOT_FOUND_MESSAGE "${_throng_library} is missing: this may be the release for another system")
elseif(NOT TARGET throng::throng)
  add_library(throng::throng SHARED IMPORTED)
  set_target_properties(throng::throng PROPERTIES
    IMPORTED_LOCATION "${_throng_library}"
    INTERFACE_INCLUDE_DIRECTORIES "${_throng_prefix}/include")
  if(WIN32)
    set_target_properties(throng::throng PROPERTIES IMPORTED_IMPLIB "${_throng_prefix}/lib/throng.lib")
  else()
    set_target_properties(throng::throng PROPERTIES IMPORTED_SONAME libthrong.so)
  endif()
endif()

unset(_throng_library)
unset(_throng_prefix)

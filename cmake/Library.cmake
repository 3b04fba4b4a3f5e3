# libmazebench. The layers from core/ to api/ become one object in which only the names of mazebench.h
# are global, so that no other can collide with a program's own, even when it is linked statically.
set(layers api gen search verify graph queues maze core)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
list(POP_FRONT archives api_archive)
set(whole ${PROJECT_BINARY_DIR}/generated/mazebench.o)
add_custom_command(OUTPUT ${whole} DEPENDS ${layers}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${whole} -Wl,--force-group-allocation
          -Wl,--whole-archive ${api_archive} -Wl,--no-whole-archive ${archives}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=mazebench_* ${whole} VERBATIM)
add_custom_target(library_object DEPENDS ${whole})

add_library(library SHARED ${whole})
add_library(static_library STATIC ${whole})
add_dependencies(library library_object)
add_dependencies(static_library library_object)
target_link_libraries(library PRIVATE OpenMP::OpenMP_C PkgConfig::compression PkgConfig::pictures m)
set_target_properties(library static_library PROPERTIES OUTPUT_NAME mazebench LINKER_LANGUAGE C
                      LIBRARY_OUTPUT_DIRECTORY lib ARCHIVE_OUTPUT_DIRECTORY lib)
set_target_properties(library PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

# Both descriptions find the library from where they lie, so an install can be moved.
list(TRANSFORM OpenMP_C_LIB_NAMES PREPEND -l OUTPUT_VARIABLE static_needs)
if(CMAKE_C_COMPILER_ID STREQUAL "Clang") # whose runtime is not on every compiler's path
  set(static_needs ${OpenMP_C_LIBRARIES})
endif()
list(APPEND static_needs ${pictures_LDFLAGS} ${compression_LDFLAGS} -lm)
list(JOIN static_needs " " static_flags)
configure_file(cmake/mazebench.pc.in generated/mazebench.pc @ONLY)
configure_file(cmake/mazebench-config.cmake.in generated/mazebench-config.cmake @ONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(generated/mazebench-config-version.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS library static_library DESTINATION lib)
install(FILES ${PROJECT_BINARY_DIR}/generated/mazebench.pc DESTINATION lib/pkgconfig)
install(FILES ${PROJECT_BINARY_DIR}/generated/mazebench-config.cmake
              ${PROJECT_BINARY_DIR}/generated/mazebench-config-version.cmake
        DESTINATION lib/cmake/mazebench)

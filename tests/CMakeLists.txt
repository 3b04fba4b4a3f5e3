include_directories(${PROJECT_SOURCE_DIR})

if(MAZEBENCH_TESTS)
  pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
  file(GLOB unit_sources CONFIGURE_DEPENDS core/*.c maze/*.c gen/*.c kernels/*.c bench/*.c)
  add_executable(unit_tests ${unit_sources})
  target_link_libraries(unit_tests PRIVATE bench PkgConfig::criterion)
  target_compile_definitions(unit_tests PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
                             SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/scratch")
  add_test(NAME unit COMMAND unit_tests)

  # Compiled only so that warnings and the linter reach them.
  add_library(checked OBJECT fuzz/parsers.c)
  target_compile_definitions(checked PRIVATE PARSER="map")
  target_link_libraries(checked PRIVATE bench)
  add_queue(checked example_c data/examples/example_heap.c)
  if(CMAKE_CXX_COMPILER)
    add_queue(checked example_cpp data/examples/example_heap.cpp)
  endif()
endif()

if(MAZEBENCH_FUZZERS)
  foreach(parser pbm text map scenario dimacs trace spec suite)
    add_executable(fuzz_${parser} fuzz/parsers.c)
    target_compile_definitions(fuzz_${parser} PRIVATE PARSER="${parser}")
    target_link_libraries(fuzz_${parser} PRIVATE bench -fsanitize=fuzzer)
  endforeach()
endif()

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
  target_sources(checked PRIVATE ${PROJECT_SOURCE_DIR}/data/examples/example_library.c api/guest.c
                 ${PROJECT_SOURCE_DIR}/data/examples/example_record.c
                 ${PROJECT_SOURCE_DIR}/kernels/queues/traces/replay_unit.c)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/kernels/queues/traces/replay_unit.c PROPERTIES
                              COMPILE_DEFINITIONS QUEUE_SYMBOL=replayed)
  add_search(checked example data/examples/example_search.c)
  add_queue(checked example_c data/examples/example_heap.c)
  add_queue(checked example_32 data/examples/example_heap_32.c)
  if(CMAKE_CXX_COMPILER)
    add_queue(checked example_double data/examples/example_heap_double.cpp)
    add_queue(checked example_cpp data/examples/example_heap.cpp)
    add_search(checked flood tests/bench/plugins/flood.cpp)
    target_sources(checked PRIVATE bench/plugins/steps.cpp ${PROJECT_SOURCE_DIR}/bench/plugins/entry_unit.cpp)
    set_source_files_properties(${PROJECT_SOURCE_DIR}/bench/plugins/entry_unit.cpp PROPERTIES
      COMPILE_DEFINITIONS "SEARCH_FILE=\"tests/bench/plugins/Entry.cpp\";SEARCH_SYMBOL=entry")
  endif()
endif()

if(MAZEBENCH_FUZZERS)
  foreach(parser pbm greymap bitmap png text map scenario dimacs edges matrix trace spec suite)
    add_executable(fuzz_${parser} fuzz/parsers.c)
    target_compile_definitions(fuzz_${parser} PRIVATE PARSER="${parser}")
    target_link_libraries(fuzz_${parser} PRIVATE bench -fsanitize=fuzzer)
  endforeach()
endif()

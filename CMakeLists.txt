cmake_minimum_required(VERSION 4.4)
project(mazebench VERSION 0.3.0 LANGUAGES C
        DESCRIPTION "Parallel benchmark suite for huge mazes, searches and heaps")
include(GNUInstallDirs)

option(MAZEBENCH_PORTABLE "Run on any processor of the last ten years, not only this one" OFF)
option(MAZEBENCH_PEERS "Build the peers whose libraries are installed" ON)
option(MAZEBENCH_TESTS "Build the tests, which need Criterion" OFF)
option(MAZEBENCH_FUZZERS "Build the libFuzzer targets, which need Clang" OFF)
set(MAZEBENCH_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if((CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "mazebench needs GCC 16 or Clang 22, and ${CMAKE_C_COMPILER} is "
                      "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Set CC and CXX.")
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Everything is compiled with these, and so is a user's queue or search.
set(code_flags -D_GNU_SOURCE -fPIC -fvisibility=hidden -fno-math-errno -ffp-contract=off)
# Where a hot loop happens to start is worth 7%, which would pass for a difference between queues.
list(APPEND code_flags -falign-loops=64)
if(NOT MAZEBENCH_PORTABLE AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # GCC's tunings for particular processors pass integers through vector registers, which slows
  # the branch-free loops here.
  list(APPEND code_flags -march=native -mtune=generic -fno-tree-slp-vectorize)
elseif(NOT MAZEBENCH_PORTABLE)
  list(APPEND code_flags -march=native)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND code_flags -march=x86-64-v2)
endif()
if(MAZEBENCH_TESTS OR MAZEBENCH_FUZZERS OR MAZEBENCH_SANITIZE)
  list(APPEND code_flags -UNDEBUG)
endif()
if(MAZEBENCH_SANITIZE)
  list(APPEND code_flags -fsanitize=${MAZEBENCH_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${MAZEBENCH_SANITIZE})
endif()
add_compile_options(${code_flags} -Wall -Wextra -Wshadow
                    $<$<C_COMPILER_ID:Clang>:-Wno-bitwise-instead-of-logical>) # it spares a branch
include_directories(include)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(compression REQUIRED IMPORTED_TARGET zlib libisal)
pkg_check_modules(pictures REQUIRED IMPORTED_TARGET libpng stb libexif)
pkg_check_modules(harness REQUIRED IMPORTED_TARGET hwloc jansson)
pkg_check_modules(server REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.74)

include(cmake/Layers.cmake)
add_layer(core USES OpenMP::OpenMP_C PkgConfig::compression m)
add_layer(maze USES core PkgConfig::pictures)
add_layer(gen USES maze)
add_layer(kernels/graph USES maze)
add_layer(kernels/queues USES core EXCEPT "/queues/(internal/)?[^/]*$|_unit") # add_queue compiles those
add_layer(kernels/search USES graph queues EXCEPT "/([a-z]*_unit|spy)\\.c$")
add_layer(kernels/verify USES graph queues)
add_layer(api USES gen search verify)
add_layer(bench USES api PkgConfig::harness ${CMAKE_DL_LIBS}
          EXCEPT "^bench/(cli/|plugins/checker|editor/http)")
target_include_directories(search PUBLIC ${PROJECT_BINARY_DIR}/generated)
if(NOT MAZEBENCH_SANITIZE) # jemalloc would hide errors from the sanitizers
  pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET jemalloc)
  target_link_libraries(bench PUBLIC PkgConfig::jemalloc)
  target_compile_definitions(bench PRIVATE MAZEBENCH_JEMALLOC)
endif()

include(cmake/Queues.cmake)
foreach(name bucket multilevel radix binary 4-ary 8-ary binary-decrease 4-ary-decrease pairing
        fibonacci sequence quickheap ladder)
  add_queue(search ${name} kernels/queues/${name}.c LIST our_queues)
endforeach()
foreach(name fifo lifo floor)
  add_queue(search ${name} kernels/queues/internal/${name}.c KIND QUEUE_IS_BLIND)
endforeach()
add_queue(search spy kernels/search/spy.c KIND QUEUE_IS_SPY)
file(CONFIGURE OUTPUT generated/queue_list.h CONTENT "#define EACH_QUEUE(QUEUE) ${our_queues}\n")

foreach(name binary 4-ary quickheap ladder)
  set(queue kernels/queues/${name}.c LIST narrow_queues FORM)
  add_queue(bench ${name}-32 ${queue} QUEUE_KEY_BITS=32 QUEUE_ITEM_BITS=32)
  add_queue(bench ${name}-double ${queue} QUEUE_DOUBLE_KEYS=1)
  add_queue(bench ${name}-keys ${queue} QUEUE_ITEM_BITS=0)
endforeach()

include(cmake/Peers.cmake)
file(CONFIGURE OUTPUT generated/peer_list.h CONTENT "#define EACH_PEER_SEARCH(SEARCH) ${peer_searches}
#define EACH_PEER_QUEUE(QUEUE) ${peer_queues}
#define EACH_NARROW_QUEUE(QUEUE) ${narrow_queues}\n")

file(GLOB commands CONFIGURE_DEPENDS bench/cli/*.c)
add_executable(mazebench ${commands})
target_link_libraries(mazebench PRIVATE bench)
set_target_properties(mazebench PROPERTIES ENABLE_EXPORTS ON) # for users' queues to link against

# The program behind --sanitize, which is linked to the sanitizers on the user's machine.
set(checker_sources checker.c entry_kernel.c loader.c search_check.c)
list(TRANSFORM checker_sources PREPEND bench/plugins/)
add_library(checker SHARED ${checker_sources})
target_include_directories(checker PRIVATE $<TARGET_PROPERTY:bench,INCLUDE_DIRECTORIES>)
target_link_libraries(checker PRIVATE search verify ${CMAKE_DL_LIBS})
set_target_properties(checker PROPERTIES LIBRARY_OUTPUT_DIRECTORY lib/mazebench NO_SONAME ON)

add_library(http MODULE bench/editor/http.c) # which `edit` loads
target_link_libraries(http PRIVATE PkgConfig::server)
set_target_properties(http PROPERTIES LIBRARY_OUTPUT_DIRECTORY lib/mazebench)
add_dependencies(mazebench checker http)

include(cmake/Library.cmake)
include(cmake/Install.cmake)
if(MAZEBENCH_TESTS OR MAZEBENCH_FUZZERS)
  enable_testing()
  add_subdirectory(tests)
endif()

# Link-time optimisation that ends in an ordinary object file.
# Its section groups are dissolved, since Clang's LTO leaves references into the discarded copies.
set(joining_flags -r -nostdlib -flto -Wl,--force-group-allocation)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  list(APPEND joining_flags -flinker-output=nolto-rel -flto-partition=none)
else()
  list(APPEND joining_flags -fno-sanitize=all) # or each would get a copy of the sanitizers' runtime
endif()

# Compiles a queue and the search loops, and joins them as kernels/queues/adapted.h describes. KIND
# is a parameter of the loops, and FORM has those of the entries. LIST names a variable to which its line for a table is added.
function(add_queue target name file)
  cmake_parse_arguments(PARSE_ARGV 3 queue "" "KIND;LIST" FORM)
  string(MAKE_C_IDENTIFIER "queue_of_${name}" symbol)
  get_filename_component(extension ${file} LAST_EXT)
  foreach(part queues/queue search/loops)
    cmake_path(GET part FILENAME half)
    set(${half} ${PROJECT_BINARY_DIR}/generated/${symbol}_${half}${extension})
    file(CONFIGURE OUTPUT ${${half}}
         CONTENT "#include \"kernels/${part}_unit.c\" // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  add_executable(${symbol} ${queue} ${loops})
  set_target_properties(${symbol} PROPERTIES SUFFIX .o
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
  target_compile_definitions(${symbol} PRIVATE QUEUE_FILE="${PROJECT_SOURCE_DIR}/${file}"
                             QUEUE_SOURCE="${file}" QUEUE_NAME="${name}" QUEUE_SYMBOL=${symbol}
                             ${queue_KIND} ${queue_FORM})
  target_include_directories(${symbol} PRIVATE $<TARGET_PROPERTY:search,INCLUDE_DIRECTORIES>)
  target_compile_options(${symbol} PRIVATE -flto)
  target_link_options(${symbol} PRIVATE ${code_flags} ${joining_flags})
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated/${symbol}.o)
  set_source_files_properties(${PROJECT_BINARY_DIR}/generated/${symbol}.o PROPERTIES GENERATED ON)
  add_dependencies(${target} ${symbol})
  if(queue_LIST)
    set(${queue_LIST} "${${queue_LIST}} QUEUE(${symbol})" PARENT_SCOPE)
  endif()
endfunction()

# Compiles a search on mazebench/search.h, as a user's is. Sets `symbol` to its descriptor's name.
function(add_search target name file)
  string(MAKE_C_IDENTIFIER "search_of_${name}" symbol)
  get_filename_component(extension ${file} LAST_EXT)
  set(unit ${PROJECT_BINARY_DIR}/generated/${symbol}${extension})
  file(CONFIGURE OUTPUT ${unit} CONTENT "#define SEARCH_FILE \"${PROJECT_SOURCE_DIR}/${file}\"
#define SEARCH_NAME \"${name}\"
#define SEARCH_SYMBOL ${symbol}
#include \"kernels/search/foreign/search_unit.c\" // NOLINT(bugprone-suspicious-include)
")
  target_sources(${target} PRIVATE ${unit})
  set(symbol ${symbol} PARENT_SCOPE)
endfunction()

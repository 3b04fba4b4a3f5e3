# What the binary knows of its build, the files that it finds beside itself, and the package.
string(TOUPPER ${CMAKE_BUILD_TYPE} build_type)
list(JOIN code_flags " " build_flags)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${build_flags}" build_flags)
set(is_optimised 0)
if(build_flags MATCHES "-O[23]")
  set(is_optimised 1)
endif()
set(c_command ${CMAKE_C_COMPILER})
set(cxx_command c++)
if(MAZEBENCH_PORTABLE)
  set(c_command cc)
elseif(CMAKE_CXX_COMPILER)
  set(cxx_command ${CMAKE_CXX_COMPILER})
endif()
set(version ${PROJECT_VERSION})
execute_process(COMMAND git --git-dir=.git describe --always --dirty --exclude=*
                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE commit
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(commit)
  string(APPEND version "+${commit}")
  # Results name their commit, so a new one must configure again.
  execute_process(COMMAND git rev-parse --path-format=absolute --git-path logs/HEAD
                  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE head_log
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(EXISTS "${head_log}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${head_log})
  endif()
endif()
file(CONFIGURE OUTPUT generated/build_info.h CONTENT [[
#define BUILD_VERSION "@version@"
#define BUILD_COMPILER "@CMAKE_C_COMPILER_ID@ @CMAKE_C_COMPILER_VERSION@"
#define BUILD_C_COMMAND "@c_command@"
#define BUILD_CXX_COMMAND "@cxx_command@"
#define BUILD_FLAGS "@build_flags@"
#define BUILD_IS_OPTIMISED @is_optimised@
]] @ONLY)

# The build folder gets links, so that the command works there as it does when installed.
set(shared share/mazebench)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${shared})
foreach(link source=. suites=data/suites report=scripts/report page=bench/pictures/page)
  string(REPLACE "=" ";" link ${link})
  list(GET link 0 name)
  list(GET link 1 target)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${target} ${PROJECT_BINARY_DIR}/${shared}/${name} SYMBOLIC)
endforeach()

install(TARGETS mazebench DESTINATION bin)
install(TARGETS checker http DESTINATION lib/mazebench)
install(DIRECTORY include/mazebench DESTINATION include)
# What a user's file is compiled with.
install(DIRECTORY include core maze kernels DESTINATION ${shared}/source
        FILES_MATCHING PATTERN *.h PATTERN *_unit.c)
install(FILES bench/plugins/entry.h bench/plugins/entry_unit.cpp
        DESTINATION ${shared}/source/bench/plugins)
# --explain compiles our queues afresh, and they serve as examples too.
install(DIRECTORY kernels/queues DESTINATION ${shared}/source/kernels)
install(DIRECTORY bench/peers/queues DESTINATION ${shared}/source/bench/peers)
install(DIRECTORY kernels/queues DESTINATION ${shared}/examples
        REGEX "/(internal|support|traces|adapted.h|descriptor.h|full_width.h|queue_[a-z]*.[ch])$" EXCLUDE)
install(DIRECTORY data/suites data/examples scripts/report bench/pictures/page DESTINATION ${shared}
        PATTERN __pycache__ EXCLUDE)
install(PROGRAMS scripts/slurm.sh DESTINATION ${shared})
install(FILES docs/mazebench.1 DESTINATION share/man/man1)
install(FILES scripts/completion.bash DESTINATION share/bash-completion/completions RENAME mazebench)
install(FILES README.md LICENSE DESTINATION share/doc/mazebench)
install(DIRECTORY docs DESTINATION share/doc/mazebench FILES_MATCHING PATTERN *.md PATTERN *.png)

# A package is for other machines, so only a portable build makes one.
if(MAZEBENCH_PORTABLE)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The mazebench authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, g++, libc6-dev, python3-matplotlib")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS valgrind)
  include(CPack)
endif()

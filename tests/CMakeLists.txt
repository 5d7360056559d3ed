find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_file(COCL_LIT NAMES lit.py lit REQUIRED
  HINTS ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit ${LLVM_TOOLS_BINARY_DIR} PATH_SUFFIXES bin)

# The driver for tests that name none, and caches that are not the user's.
if(APPLE)
  set(COCL_TEST_DRIVER system)
else()
  set(COCL_TEST_DRIVER pocl)
endif()
set(COCL_TEST_ENVIRONMENT
  COCL_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache/cocl
  POCL_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache/pocl)

# `build/bin/cocl-lit -v tests/translator/some_test.ll` runs lit with the right parameters.
configure_file(cocl-lit.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cocl-lit @ONLY)
foreach(suite driver translator)
  add_test(NAME lit.${suite}
    COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cocl-lit -sv ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
endforeach()

foreach(path driver/bisect_anywhere driver/debug/manual driver/faults/each_call_cold driver/package
    translator/emit/core_cases)
  string(REPLACE / . name ${path})
  add_test(NAME lit.${name} CONFIGURATIONS all
    COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cocl-lit -sv --param slow=1
            ${CMAKE_CURRENT_SOURCE_DIR}/${path}.test)
endforeach()
set_tests_properties(lit.driver.package PROPERTIES TIMEOUT 3600) # It builds cocl again.

if(NOT APPLE)
  foreach(part threads runtime translator)
    add_test(NAME sanitize.${part} CONFIGURATIONS all
      COMMAND ${PROJECT_SOURCE_DIR}/tools/sanitize ${part})
    set_tests_properties(sanitize.${part} PROPERTIES RUN_SERIAL TRUE TIMEOUT 3600)
  endforeach()
endif()

# The benchmark's results are checked here. Its times are not.
add_test(NAME benchmark.compile
  COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target cocl-bench)
set_tests_properties(benchmark.compile PROPERTIES FIXTURES_SETUP benchmark RUN_SERIAL TRUE)
add_test(NAME benchmark.results COMMAND
  ${PROJECT_SOURCE_DIR}/tools/with-driver ${COCL_TEST_DRIVER} $<TARGET_FILE:cocl-bench> --check)
set_tests_properties(benchmark.results PROPERTIES
  FIXTURES_REQUIRED benchmark ENVIRONMENT "${COCL_TEST_ENVIRONMENT}")

if(NOT APPLE)
  add_subdirectory(faulty_driver)
endif()
add_subdirectory(fuzz)
add_subdirectory(generator)
add_subdirectory(kernels)
add_subdirectory(libs)
add_subdirectory(programs)
add_subdirectory(runtime)
add_subdirectory(tidy)
add_subdirectory(translator)

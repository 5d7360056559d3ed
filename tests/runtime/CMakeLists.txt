find_package(GTest REQUIRED)

# The parts below the API.
add_executable(runtime-unit-tests
  allocator_test.cpp
  builder_test.cpp
  bundle_test.cpp
  cache_test.cpp
  log_format_test.cpp
  profile_test.cpp
  queue_test.cpp
  selection_test.cpp
  translator_test.cpp)
target_link_libraries(runtime-unit-tests PRIVATE cocl_runtime_core GTest::gtest_main)
add_test(NAME runtime.unit COMMAND runtime-unit-tests)

# The API, through libcocl. Its kernels are written in OpenCL C, so it needs no translator.
add_executable(runtime-api-tests
  api_test.cpp
  array_test.cpp
  attribute_test.cpp
  capture_test.cpp
  driver_api_test.cpp
  graph_test.cpp
  launch_test.cpp
  load_test.cpp
  memory_test.cpp
  stream_test.cpp)
target_link_libraries(runtime-api-tests PRIVATE cocl_runtime cocl_interface GTest::gtest)
if(NOT COCL_SANITIZE)
  target_sources(runtime-api-tests PRIVATE footprint_test.cpp) # Sanitizers replace the allocator.
endif()

foreach(target runtime-unit-tests runtime-api-tests)
  target_precompile_headers(${target} PRIVATE ${COCL_STANDARD_HEADERS} <gtest/gtest.h>)
endforeach()
set_target_properties(runtime-unit-tests runtime-api-tests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The arguments after the driver are settings.
function(add_api_test name driver)
  add_test(NAME runtime.api.${name}
    COMMAND ${PROJECT_SOURCE_DIR}/tools/with-driver ${driver} $<TARGET_FILE:runtime-api-tests>
            --gtest_filter=-LoadTest.*:Footprint*)
  set_tests_properties(runtime.api.${name} PROPERTIES
    ENVIRONMENT "${COCL_TEST_ENVIRONMENT};${ARGN}" SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

add_api_test(${COCL_TEST_DRIVER} ${COCL_TEST_DRIVER})
add_api_test(mirrored ${COCL_TEST_DRIVER} COCL_MIRROR_HOST_MEMORY=1)
if(NOT APPLE)
  add_api_test(two-devices pocl "POCL_DEVICES=pthread pthread")
  add_api_test(intel intel)
  add_api_test(rusticl rusticl)

  # The only test driver that has sub-groups.
  add_test(NAME runtime.unit.sub-groups COMMAND ${PROJECT_SOURCE_DIR}/tools/with-driver intel
    $<TARGET_FILE:runtime-unit-tests> --gtest_filter=SubGroupTest.*)
  set_tests_properties(runtime.unit.sub-groups PROPERTIES SKIP_RETURN_CODE 77)
endif()

# The arguments after the tests' names go to add_test.
function(add_load_test name filter)
  add_test(NAME runtime.${name} ${ARGN} COMMAND ${PROJECT_SOURCE_DIR}/tools/with-driver
    ${COCL_TEST_DRIVER} $<TARGET_FILE:runtime-api-tests> --gtest_filter=${filter})
  set_tests_properties(runtime.${name} PROPERTIES ENVIRONMENT "${COCL_TEST_ENVIRONMENT}" TIMEOUT 600)
endfunction()

add_load_test(load LoadTest.*:Footprint.*)
add_load_test(million-launches FootprintTest.* CONFIGURATIONS all)

add_test(NAME runtime.info
  COMMAND ${PROJECT_SOURCE_DIR}/tools/with-driver ${COCL_TEST_DRIVER} $<TARGET_FILE:cocl-info>)
set_tests_properties(runtime.info PROPERTIES PASS_REGULAR_EXPRESSION "CUDA device +0")

add_test(NAME runtime.info.profile
  COMMAND ${PROJECT_SOURCE_DIR}/tools/with-driver ${COCL_TEST_DRIVER} $<TARGET_FILE:cocl-info>)
set_tests_properties(runtime.info.profile PROPERTIES ENVIRONMENT COCL_PROFILE=apple-m
  PASS_REGULAR_EXPRESSION "folded into 256.*local memory.*above 32 KiB.*in software.*under locks")

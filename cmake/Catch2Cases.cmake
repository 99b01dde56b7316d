# Read by CTest. One test runs many Catch2 cases, which saves starting a driver for each, but a skip
# among passes would not show. So each case in a source file that has a SKIP gets a test of its own,
# which only reports the result that the run wrote.
cmake_policy(VERSION 3.25)

function(add_skippable_cases test program filter stem labels)
  if(NOT EXISTS "${program}")
    return()
  endif()
  string(MD5 key "${program} ${filter}")
  cmake_path(REPLACE_FILENAME stem "cases_${key}.xml" OUTPUT_VARIABLE listing)
  if("${program}" IS_NEWER_THAN "${listing}")
    execute_process(COMMAND "${program}" "${filter}" --list-tests --reporter xml
                    OUTPUT_VARIABLE cases RESULT_VARIABLE failed)
    if(failed)
      return()  # the test itself will fail
    endif()
    # Renamed into place, as another CTest may be reading it.
    string(RANDOM suffix)
    file(WRITE "${listing}.${suffix}" "${cases}")
    file(RENAME "${listing}.${suffix}" "${listing}")
  endif()
  file(READ "${listing}" rest)
  while(rest MATCHES "<Name>([^<]*)</Name>(.*)")
    set(case "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    string(REGEX MATCH "<File>([^<]*)</File>" source "${rest}")
    set(skips)
    if(EXISTS "${CMAKE_MATCH_1}")
      file(STRINGS "${CMAKE_MATCH_1}" skips REGEX "SKIP\\(")
    endif()
    if(NOT skips)
      continue()
    endif()
    string(REPLACE "&lt;" "<" case "${case}")
    string(REPLACE "&gt;" ">" case "${case}")
    string(REPLACE "&amp;" "&" case "${case}")
    add_test("${test}: ${case}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../tests/case_result.sh"
             "${stem}.results" "${case}")
    set_tests_properties("${test}: ${case}" PROPERTIES
      FIXTURES_REQUIRED "${test}" LABELS "${labels}" SKIP_RETURN_CODE 4)
  endwhile()
endfunction()

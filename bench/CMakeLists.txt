find_package(benchmark 1.7 REQUIRED)
find_package(simdjson REQUIRED)

add_library(jostle_yardstick STATIC yardstick.cpp)
target_link_libraries(jostle_yardstick PUBLIC jostle jostle_settings benchmark::benchmark_main PRIVATE simdjson::simdjson)

# NAME_bench, from NAME_bench.cpp. See yardstick.hpp for how to write a row.
function(jostle_benchmark name)
  add_executable(${name}_bench ${name}_bench.cpp)
  target_link_libraries(${name}_bench PRIVATE jostle_yardstick)
endfunction()

jostle_benchmark(fuzz)
jostle_benchmark(generate)
jostle_benchmark(mutate)
jostle_benchmark(parse)

# The yardstick of service/rates.py.
find_package(CURL REQUIRED)
add_executable(curl_loop service/curl_loop.cpp)
target_link_libraries(curl_loop PRIVATE jostle_settings CURL::libcurl)

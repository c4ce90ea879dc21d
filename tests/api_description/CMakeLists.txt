jostle_test(api_description curl_test.cpp har_test.cpp openapi_test.cpp parameters_test.cpp)

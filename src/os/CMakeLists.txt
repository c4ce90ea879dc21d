jostle_module(os
  process.cpp
)
if(WIN32)
  target_sources(jostle_os PRIVATE
    windows/command_line.cpp
    windows/libcurl.cpp
    windows/feeder.cpp
    windows/handle.cpp
    windows/process.cpp
    windows/spawn.cpp
    windows/status.cpp
    windows/stop.cpp
    windows/system.cpp
  )
else()
  target_sources(jostle_os PRIVATE
    posix/libcurl.cpp
    posix/descriptor.cpp
    posix/exit_watch.cpp
    posix/process.cpp
    posix/spawn.cpp
    posix/stop.cpp
    posix/system.cpp
  )
endif()
target_link_libraries(jostle PRIVATE ${CMAKE_DL_LIBS})

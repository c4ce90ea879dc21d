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
    posix/cpu_quota.cpp
    posix/descriptor.cpp
    posix/exit_watch.cpp
    posix/interruptions.cpp
    posix/kernel_file.cpp
    posix/process.cpp
    posix/process_table.cpp
    posix/signals.cpp
    posix/spawn.cpp
    posix/stop.cpp
    posix/strays.cpp
    posix/supervisor.cpp
    posix/system.cpp
  )
endif()
if(LINUX)
  target_sources(jostle_os PRIVATE posix/affinity.cpp posix/channel.cpp posix/input_file.cpp posix/shared_memory.cpp)
endif()
target_link_libraries(jostle PRIVATE ${CMAKE_DL_LIBS})

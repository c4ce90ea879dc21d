#pragma once

#include <cstdint>

#include "base/quantity.hpp"

// What loading and using libcurl takes of the operating system.
namespace jostle::os {

/// Throws Error that says how to get the library.
void* open_libcurl();

/// Null if the library has none of that name.
void* find_function(void* library, const char* name);

/// A child that inherited a connection would keep it open after we have closed it. Returns whether none will.
bool keep_from_children(std::intptr_t socket);

/// Whether the peer resets the connection within the time. Always false where the system does not tell.
bool await_reset(std::intptr_t socket, Seconds time);

/// Returns 0 for success.
int close_socket(std::intptr_t socket);

}  // namespace jostle::os

#pragma once

#include "crash/trace.hpp"

// What the class of an exception tells, in any language.
namespace jostle::crash {

bool is_stack_overflow(const Trace& trace);

/// Raised by the runtime for a programming mistake, such as a null dereference or an index out of range.
bool is_mistake(const Trace& trace);

/// A built-in class that any code may throw for any reason, so that it does not tell who threw it.
bool is_generic(const Trace& trace);

/// One of Python's own groups, which says nothing of what it holds.
bool is_plain_group(const Trace& trace);

/// An end that the program chose, such as a failed assertion.
bool is_deliberate_abort(const Trace& trace);

}  // namespace jostle::crash

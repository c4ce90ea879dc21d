#include "crash/kinds.hpp"

#include "base/letters.hpp"
#include "crash/scan.hpp"

namespace jostle::crash {
namespace {

constexpr std::string_view classes_of_mistakes =
    "AssertionError AttributeError IndexError KeyError NameError UnboundLocalError TypeError ZeroDivisionError "
    "MemoryError ReferenceError RangeError NoMethodError SystemStackError DivisionByZeroError ArithmeticException "
    "ClassCastException NullPointerException NegativeArraySizeException OutOfMemoryError StackOverflowError "
    "DivideByZeroException IndexOutOfRangeException InvalidCastException KeyNotFoundException NullReferenceException "
    "OutOfMemoryException StackOverflowException bad_alloc length_error out_of_range";

constexpr std::string_view generic_classes =
    "panic Error Exception RuntimeError StandardError ValueError SyntaxError ArgumentError OSError OverflowError "
    "StopIteration ExceptionGroup UnicodeDecodeError UnicodeEncodeError RuntimeException LogicException "
    "ErrorException InvalidArgumentException UnexpectedValueException IOException UncheckedIOException "
    "IllegalArgumentException IllegalStateException NumberFormatException NoSuchElementException ExecutionException "
    "CompletionException InvocationTargetException AggregateException ApplicationException ArgumentException "
    "ArgumentNullException FormatException InvalidOperationException exception runtime_error logic_error "
    "invalid_argument domain_error range_error overflow_error int";

/// The name without its package, if that is the language's own.
std::string_view built_in_name(std::string_view kind) {
  if (kind.starts_with("std::")) return after_last(kind, "::");
  return starts_with_any(kind, {"java.", "System."}) ? after_last(kind, ".") : kind;
}

}  // namespace

bool is_stack_overflow(const Trace& trace) {
  return holds_any(trace.kind,
                   {"RecursionError", "StackOverflow", "SystemStackError", "stack overflow", "stack-overflow"}) ||
         trace.message.starts_with("Maximum call stack size");
}

bool is_mistake(const Trace& trace) {
  const std::string_view name = built_in_name(trace.kind);
  return name.starts_with("runtime error") || name.ends_with("IndexOutOfBoundsException") ||
         among(name, classes_of_mistakes);
}

bool is_generic(const Trace& trace) {
  const std::string_view name = built_in_name(trace.kind);
  return is_mistake(trace) || is_stack_overflow(trace) || among(name, generic_classes) ||
         is_any(name, {"uncaught value", "Fatal error", "char const*"});
}

bool is_plain_group(const Trace& trace) {
  return is_any(trace.kind, {"ExceptionGroup", "BaseExceptionGroup", "exceptiongroup.ExceptionGroup",
                             "exceptiongroup.BaseExceptionGroup"});
}

bool is_deliberate_abort(const Trace& trace) { return is_any(trace.kind, {"SIGABRT", "assertion failed"}); }

}  // namespace jostle::crash

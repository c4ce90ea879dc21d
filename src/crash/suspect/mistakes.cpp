#include "crash/suspect/mistakes.hpp"

#include <array>
#include <cstdint>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"

namespace jostle::crash {
namespace {

/// What else it takes, since a program may choose some of these words for a check of its own.
enum class Needs : std::uint8_t {
  nothing,
  its_class,
  no_message,  ///< The words are the class, and at most a key follows.
  member,      ///< They follow `a.b`, or else the class is named.
  clause,      ///< They are not part of a longer sentence.
  clause_start,
  condition,  ///< They open the quoted condition of an assertion.
};

/// Where the message names the member that the program tried to use.
enum class Names : std::uint8_t { none, before, after };

struct RuntimeMessage {
  std::string_view kind;
  std::string_view words;
  Needs needs = Needs::nothing;
  Names names = Names::none;
  std::string_view same_as = words;  ///< One mistake has other words for another type of value.
};

constexpr std::string_view not_indexable = "object is not subscriptable";
constexpr std::string_view bad_operand = "unsupported operand type";

constexpr auto runtime_messages = std::to_array<RuntimeMessage>({
    // JavaScript
    {"TypeError", "Cannot read properties of", Needs::nothing, Names::after},
    {"TypeError", "Cannot read property", Needs::nothing, Names::after},
    {"TypeError", "Cannot set properties of", Needs::nothing, Names::after},
    {"TypeError", "Cannot create property", Needs::nothing, Names::after},
    {"TypeError", "Cannot destructure property", Needs::nothing, Names::after},
    {"TypeError", "Cannot convert undefined or null to object"},
    {"TypeError", "Cannot convert object to primitive value"},
    {"TypeError", "Cannot use 'in' operator"},
    {"TypeError", "Reduce of empty array"},
    {"TypeError", "is not an object (evaluating"},
    {"TypeError", "is not a function", Needs::member, Names::before},
    {"TypeError", "is not a constructor", Needs::its_class},
    {"TypeError", "argument must be of type"},
    {"TypeError", "ERR_INVALID_ARG_TYPE", Needs::nothing, Names::none, "argument must be of type"},
    {"RangeError", "Invalid array length", Needs::its_class},
    {"RangeError", "Invalid string length", Needs::its_class},
    {"RangeError", "Invalid count value"},
    {"ReferenceError", "is not defined", Needs::its_class},
    // Python
    {"TypeError", "object is not iterable", Needs::nothing, Names::none, "is not iterable"},
    {"TypeError", "is not iterable", Needs::member},
    {"TypeError", not_indexable},
    {"TypeError", "indices must be integers", Needs::nothing, Names::none, not_indexable},
    {"TypeError", "object is not callable"},
    {"TypeError", "object does not support item"},
    {"TypeError", "object cannot be interpreted as an integer"},
    {"TypeError", bad_operand},
    {"TypeError", "can't multiply sequence by", Needs::nothing, Names::none, bad_operand},
    {"TypeError", "can only concatenate", Needs::nothing, Names::none, bad_operand},
    {"TypeError", "bad operand type for"},
    {"TypeError", "not supported between instances of"},
    {"TypeError", "unhashable type"},
    {"TypeError", "has no len()"},
    {"TypeError", "cannot unpack non-iterable"},
    {"TypeError", "unsupported format string passed to"},
    {"TypeError", "() argument must be", Needs::its_class},
    {"TypeError", "must be real number, not", Needs::its_class},
    {"TypeError", "expected string or bytes-like object", Needs::its_class},
    {"TypeError", "expected str instance", Needs::its_class},
    {"AttributeError", "object has no attribute", Needs::nothing, Names::after},
    {"IndexError", "list index out of range"},
    {"IndexError", "index out of range", Needs::its_class},
    {"IndexError", "pop from empty"},
    {"NameError", "is not defined", Needs::its_class},
    {"UnboundLocalError", "local variable", Needs::its_class},
    {"ZeroDivisionError", "by zero", Needs::its_class},
    {"ZeroDivisionError", "divided by 0", Needs::its_class},
    // Ruby
    {"NoMethodError", "undefined method `", Needs::nothing, Names::after},
    {"NoMethodError", "undefined method '", Needs::nothing, Names::after, "undefined method `"},
    {"NameError", "undefined local variable or method"},
    {"TypeError", "no implicit conversion "},
    {"TypeError", "can't be coerced into"},
    {"KeyError", "key not found: ", Needs::its_class},
    {"IndexError", "outside of array bounds"},
    // PHP
    {"TypeError", "(): Argument #", Needs::nothing, Names::before},
    {"TypeError", "(): Return value must be of type"},
    {"TypeError", "Unsupported operand types"},
    {"TypeError", "Cannot access offset of type"},
    {"TypeError", "Illegal offset type"},
    {"Error", "Call to a member function"},
    {"Error", "Call to undefined "},
    {"DivisionByZeroError", "by zero", Needs::its_class},
    // JVM and .NET
    {"NullPointerException", "Cannot invoke \""},
    {"NullPointerException", "\" is null", Needs::its_class},
    {"ClassCastException", "cannot be cast to class"},
    {"ClassCastException", "cannot be cast to", Needs::its_class, Names::none, "cannot be cast to class"},
    {"IndexOutOfBoundsException", "out of bounds for length"},
    {"StringIndexOutOfBoundsException", "StringIndexOutOfBoundsException"},
    {"ArithmeticException", "/ by zero"},
    {"NullReferenceException", "Object reference not set to an instance"},
    {"IndexOutOfRangeException", "Index was outside the bounds of the array"},
    {"InvalidCastException", "Unable to cast object of type"},
    {"KeyNotFoundException", "was not present in the dictionary"},
    {"DivideByZeroException", "Attempted to divide by zero"},
    // Go, Rust, C++, Perl, Lua and Haskell
    {"runtime error", "nil pointer dereference"},
    {"runtime error", "index out of range ["},
    {"runtime error", "slice bounds out of range"},
    {"runtime error", "integer divide by zero"},
    {"runtime error", "assignment to entry in nil map"},
    {"runtime error", "interface conversion: "},
    {"runtime error", "makeslice: "},
    {"panic", "index out of bounds: the len is"},
    {"panic", "called `Option::unwrap()`"},
    {"std::out_of_range", "::_M_range_check"},
    {"std::out_of_range", "map::at"},
    {"std::out_of_range", "basic_string::"},
    {"std::length_error", "larger than max_size()"},
    {"std::bad_optional_access", "bad optional access"},
    {"runtime error", "Can't use an undefined value as"},
    {"runtime error", "while \"strict refs\" in use"},
    {"runtime error", "attempt to index a "},
    {"runtime error", "attempt to perform arithmetic on"},
    {"runtime error", "Non-exhaustive patterns in"},
    // An assertion that exits and does not abort, worded as by glibc or GLib
    {"assertion failed", "Assert `", Needs::condition},
    {"assertion failed", "Assertion `", Needs::condition},
    {"assertion failed", "assertion '", Needs::condition},
    // A class that comes with no words of the program's
    {"KeyError", "KeyError", Needs::no_message},
    {"IndexError", "IndexError", Needs::no_message},
    {"AttributeError", "AttributeError", Needs::no_message},
    {"AssertionError", "AssertionError", Needs::no_message},
    {"ZeroDivisionError", "ZeroDivisionError", Needs::no_message},
    {"NoMethodError", "NoMethodError", Needs::no_message},
    {"NullPointerException", "NullPointerException", Needs::no_message},
    {"ClassCastException", "ClassCastException", Needs::no_message},
    {"IndexOutOfBoundsException", "IndexOutOfBoundsException", Needs::no_message},
    {"NegativeArraySizeException", "NegativeArraySizeException", Needs::no_message},
    {"NullReferenceException", "NullReferenceException", Needs::no_message},
    // Memory
    {no_memory, "MemoryError"},
    {no_memory, "OutOfMemory"},
    {no_memory, "bad_alloc"},
    {no_memory, "out of memory", Needs::clause},
    {no_memory, "Out of memory", Needs::clause},
    {no_memory, "JavaScript heap out of memory"},
    {no_memory, "out of memory allocating", Needs::clause_start},
    {no_memory, "Out of memory during", Needs::clause_start},
    {no_memory, "Out of memory in ", Needs::clause_start},
    {no_memory, "Heap exhausted", Needs::clause},
    {no_memory, "Java heap space", Needs::clause},
    {no_memory, "memory exhausted", Needs::clause},
    {no_memory, "virtual memory exhausted", Needs::clause},
    {no_memory, "Allowed memory size of", Needs::clause_start},
    {no_memory, "memory allocation of", Needs::clause_start},
    {no_memory, "buffer allocation failed"},
    {no_memory, "Cannot allocate memory", Needs::clause},
    {no_memory, "cannot allocate memory", Needs::clause},
    {no_memory, "failed to allocate memory", Needs::clause},
});

/// `: 'qty'`, `('qty')` or nothing, but not a sentence, nor the rest of a longer name or of a quotation.
bool is_at_most_a_key(std::string_view rest) {
  if (!rest.empty() && (is_word_letter(rest[0]) || starts_with_any(rest, {"'", "\""}))) return false;
  return !holds(trimmed(rest, " :()]"), " ");
}

/// A log's time or level may come before a clause, but a word of a sentence may not.
bool starts_clause(std::string_view line, std::string_view words) {
  const std::string_view head = trimmed(before(line, words));
  return head.empty() || !is_lower(head.back());
}

bool ends_clause(std::string_view line, std::string_view words) {
  const std::string_view tail = trimmed(after(line, words));
  return tail.empty() || !is_lower(tail.front());
}

std::string_view last_word(std::string_view text) {
  text = trimmed(text);
  return text.substr(text.rfind(' ') + 1);
}

std::string_view member_named(const RuntimeMessage& message, std::string_view line) {
  std::string_view name;
  if (message.names == Names::before) {
    name = last_word(before(line, message.words));
    name.remove_prefix(name.find_last_of(".:") + 1);
  }
  if (message.names == Names::after) {
    name = after(line, message.words);
    if (!message.words.ends_with('`') && !message.words.ends_with('\'')) name = after(name, "'");
    name = before(name, "'");
  }
  const bool is_name = name.size() <= 40 && is_class_name(name) && std::ranges::all_of(name, is_word_letter);
  return is_name ? name : "";
}

bool has_what_it_needs(const RuntimeMessage& message, std::string_view line, std::string_view heading) {
  const bool has_class = holds(line, message.kind) || trimmed(heading).ends_with(message.kind);
  const std::string_view subject = last_word(before(line, message.words));
  switch (message.needs) {
    case Needs::nothing: break;
    case Needs::clause: return starts_clause(line, message.words) && ends_clause(line, message.words);
    case Needs::clause_start: return starts_clause(line, message.words);
    case Needs::condition: return holds(after(line, message.words), "' failed");
    case Needs::its_class: return has_class;
    case Needs::no_message: return is_at_most_a_key(after(line, message.words));
    case Needs::member: return has_class || (holds(subject, ".") && is_class_name(before(subject, ".")));
  }
  return true;
}

std::string place_of_mistake(const RuntimeMessage& message, std::string_view line) {
  if (message.kind == no_memory || message.words == message.kind) return "";
  if (message.needs == Needs::condition)
    return visible(excerpt(before_last(after(line, message.words), "' failed"), 0, 80));
  const std::string_view member = member_named(message, line);
  return member.empty() ? formatted("\"{}\"", trimmed(message.same_as, " :()[#\"`")) : formatted("use of {}", member);
}

}  // namespace

std::optional<Mistake> mistake_named_in(std::string_view line, std::string_view heading, Words inputs) {
  for (const RuntimeMessage& message : runtime_messages) {
    if (!holds(line, message.words) || !has_what_it_needs(message, line, heading)) continue;
    if (std::ranges::any_of(inputs, [&](std::string_view input) { return holds(input, message.words); })) continue;
    return Mistake{message.kind, message.words, place_of_mistake(message, line)};
  }
  return std::nullopt;
}

}  // namespace jostle::crash

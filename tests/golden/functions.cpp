// Tests a function with planted faults through the public API: `golden_functions NAME text|json`, or no words to list.
#include <functional>
#include <iostream>
#include <map>
#include <stdexcept>

#include "base/utf8.hpp"
#include "jostle/jostle.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"

namespace shop {

struct Refusal {};

}  // namespace shop

namespace jostle {
namespace {

constexpr std::string_view order = R"({
  "id": "A/7",
  "note": "ring twice",
  "coupon": null,
  "items": [{"price": 21.0, "count": 3}, {"price": 0.5, "count": 100}],
  "sizes": {"a": 1, "b": 2, "c": 3, "d": 4},
  "tags": []
}
)";

/// The input, as a program under test reads it.
struct Read {
  explicit Read(std::string_view bytes) : text(bytes), parsed(json::try_parse(std::string(bytes))) {}

  bool has(std::string_view part) const { return text.find(part) != std::string_view::npos; }
  std::string_view operator[](std::string_view pointer) const {
    const auto id = parsed.document ? json::resolve(*parsed.document, json::parse_pointer(pointer)) : std::nullopt;
    return id ? parsed.document->text(*id) : "";
  }

  std::string_view text;
  json::Parsed parsed;
};

using Fault = std::function<const char*(const Read&)>;

/// Answers what the fault returns, unless that is null. Then it refuses what is not JSON, and counts the tokens.
Function with(const Fault& fault) {
  return [fault](std::string_view text) -> std::string {
    const Read read(text);
    if (const char* const answer = fault(read)) return answer;
    if (!read.parsed.document) throw shop::Refusal();
    return std::to_string(read.parsed.document->size());
  };
}

const char* wrong_if(bool condition) { return condition ? "-1" : nullptr; }

const char* crash_if(bool condition, const char* what) {
  if (condition) throw std::out_of_range(what);
  return nullptr;
}

const char* spelling_faults(const Read& read) {
  crash_if(read.has(":\t"), "a tab");
  if (read.has("A\\/7")) throw shop::Refusal();
  return wrong_if(read["/items/0/price"] == "21" || read.text.find("\"tags\"") < read.text.find("\"note\""));
}

const char* value_faults(const Read& read) {
  for (const char* size : {"/sizes/a", "/sizes/b", "/sizes/c", "/sizes/d"}) crash_if(read[size] == "0", "no size");
  crash_if(read["/note"].starts_with('['), "not a string");
  crash_if(read["/coupon"].starts_with('"') && read["/id"].empty(), "no id");
  return read["/items/0/price"] == "1e400" ? "Infinity" : nullptr;
}

/// Fails on every nth run, and where the fault does.
Function every(int nth, const Fault& failure, const Fault& fault) {
  return with([=, runs = 0](const Read& read) mutable { return ++runs % nth == 0 ? failure(read) : fault(read); });
}

const std::map<std::string, std::function<Report()>> scenarios{
    {"probe", [] { return probe(order, with(spelling_faults)); }},
    {"probe-sound", [] { return probe(order, with([](const Read&) { return nullptr; })); }},
    {"probe-minimize", [] { return probe(order, with(spelling_faults), {.minimize = true}); }},
    {"probe-everywhere", [] { return probe(order, with([](const Read& r) { return wrong_if(r.has("\\u00")); })); }},
    {"probe-length", [] { return probe(order, with([](const Read& r) { return wrong_if(r.text.size() > 300); })); }},
    {"probe-buffer",
     [] {
       return probe(
           order, with([](const Read& r) { return wrong_if(r.text.size() > 4095 && is_continuation(r.text[4095])); }));
     }},
    {"probe-two-edits",
     [] { return probe(order, with([](const Read& r) { return wrong_if(r.has("2.1e1") && r.has("\"\\u0041")); })); }},
    {"probe-flaky",
     [] {
       const auto fault = [](const Read& read) { return wrong_if(read.has("[ ]")); };
       return probe(order, every(10, [](const Read&) { return "-1"; }, fault));
     }},
    {"fuzz", [] { return fuzz(order, with(value_faults), {.max_cases = 3000}); }},
    {"fuzz-minimize", [] { return fuzz(order, with(value_faults), {.minimize = true, .seed = 2}); }},
    {"fuzz-stack",
     [] {
       const auto fault = [](const Read& r) { return crash_if(r["/id"] == "99" && r["/note"] == "true", "both"); };
       return fuzz(order, with(fault), {.only = {"classic"}, .max_cases = 40'000});
     }},
    {"fuzz-promises",
     [] {
       return fuzz(order, with([](const Read& r) { return r.has("NaN") || r.has("/*") ? "1" : nullptr; }),
                   {.must_reject = {"malformed", "remove:/id", "retype:/sizes/*"}, .ignores_unknown = true});
     }},
    {"fuzz-generated",
     [] {
       const auto fault = [](const Read& read) {
         crash_if(read.parsed.document && read.has("\\f"), "a form feed");
         return read.has("e-") || read.has("true") ? "}" : nullptr;
       };
       return fuzz(order, with(fault), {.only = {"zero"}, .generate = 400, .max_cases = 200});
     }},
    {"fuzz-generated-lenient",
     [] {
       return fuzz(order, with([](const Read& r) { return r.text.starts_with("{this") ? nullptr : "1"; }),
                   {.only = {"nan"}, .generate = 60, .must_reject = {"malformed"}, .max_cases = 200});
     }},
    {"fuzz-flaky",
     [] {
       const auto fault = [](const Read& read) { return crash_if(read["/note"] == "null", "no note"); };
       return fuzz(order, every(50, [](const Read&) { return crash_if(true, "now and then"); }, fault));
     }},
};

}  // namespace
}  // namespace jostle

int main(int count, char** words) {
  if (count != 3) {
    for (const auto& [name, run] : jostle::scenarios) std::cout << name << '\n';
    return 0;
  }
  const jostle::Report report = jostle::scenarios.at(words[1])();
  std::cout << (words[2] == std::string_view("json") ? report.json : report.text);
}

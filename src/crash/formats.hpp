#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "crash/scan.hpp"
#include "crash/trace.hpp"

// A reader in formats/ for each way of printing a failure. recognise.cpp has the table of when each applies.
namespace jostle::crash {

/// Views of the text that the lines view.
using Quotes = std::vector<std::string_view>;

/// Python itself prints no deeper than 10.
inline constexpr int deepest_group = 12;

std::optional<Trace> read_python(Lines lines);
std::optional<Trace> read_python_group(Lines lines);
std::optional<Trace> read_rich(Lines lines);
std::optional<Trace> read_node(Lines lines);
std::optional<Trace> read_deno(Lines lines);
std::optional<Trace> read_bun(Lines lines);
std::optional<Trace> read_ruby(Lines lines);
std::optional<Trace> read_ruby_without_message(Lines lines);
std::optional<Trace> read_php(Lines lines);
std::optional<Trace> read_jvm(Lines lines);
std::optional<Trace> read_dotnet(Lines lines);
std::optional<Trace> read_go(Lines lines);
std::optional<Trace> read_rust(Lines lines);
std::optional<Trace> read_rust_library(Lines lines);
std::optional<Trace> read_terminate(Lines lines);
std::optional<Trace> read_assertion(Lines lines);
std::optional<Trace> read_sanitizer(Lines lines);

// What handlers print, which never ends a program by itself.
std::optional<Trace> read_caught_php(Lines lines);
std::optional<Trace> read_caught_ruby(Lines lines);

// Each of these adds what its format quotes of the program: source lines and the values of variables.
void add_python_quotes(Lines lines, Quotes& quotes);
void add_rich_quotes(Lines lines, Quotes& quotes);
void add_node_quotes(Lines lines, Quotes& quotes);
void add_deno_quotes(Lines lines, Quotes& quotes);
void add_bun_quotes(Lines lines, Quotes& quotes);
void add_ruby_quotes(Lines lines, Quotes& quotes);
void add_php_quotes(Lines lines, Quotes& quotes);

/// From `Kind: message`.
Trace trace_from_heading(std::string_view line);

/// From `file`, `file:line` or `file:line:column`.
Frame frame_at(std::string_view function, std::string_view location, bool runtime = false);

/// For a report that names a place but no function.
Frame frame_in_file(std::string_view location);

/// Under the JVM and Deno.
inline bool opens_cause(std::string_view line) { return line.starts_with("Caused by: "); }

bool is_node_frame(std::string_view line);

/// From `    at main (/app.js:3:7)` or `    at /app.js:3:7`.
Frame read_node_frame(std::string_view line);

bool is_python_runtime(std::string_view file);

/// A member with no frames of the program's own is placed where its group was raised.
void add_member(Trace& group, Trace member);

/// Ruby and PHP list a built-in function at the place of its call.
void mark_built_ins(std::vector<Frame>& frames);

}  // namespace jostle::crash

#pragma once

#include <optional>

#include "crash/scan.hpp"
#include "crash/trace.hpp"

// A reader for each way of printing a failure. recognise.cpp has the table of when each applies.
namespace jostle::crash {

std::optional<Trace> read_python(Lines lines);
std::optional<Trace> read_node(Lines lines);
std::optional<Trace> read_ruby(Lines lines);
std::optional<Trace> read_php(Lines lines);
std::optional<Trace> read_jvm(Lines lines);
std::optional<Trace> read_dotnet(Lines lines);
std::optional<Trace> read_go(Lines lines);
std::optional<Trace> read_rust(Lines lines);
std::optional<Trace> read_terminate(Lines lines);
std::optional<Trace> read_assertion(Lines lines);
std::optional<Trace> read_sanitizer(Lines lines);

/// From `Kind: message`.
Trace headed(std::string_view line);

/// From `file`, `file:line` or `file:line:column`.
Frame frame_at(std::string_view function, std::string_view location, bool runtime = false);

/// For a report that names a place but no function.
Frame frame_in_file(std::string_view location);

/// Ruby and PHP list a built-in function at the place of its call.
void mark_built_ins(std::vector<Frame>& frames);

}  // namespace jostle::crash

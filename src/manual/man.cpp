
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "manual/manual.hpp"

namespace jostle::manual {
namespace {

constexpr std::string_view opening = R"(.nh
.ad l
.SH NAME
jostle \- find bugs in programs that read JSON
.SH SYNOPSIS
)";

constexpr std::string_view description = R"(.SH DESCRIPTION
Give jostle one good JSON document and a program that reads it.
It runs the program on variations of the document, and shrinks each failure to the edit that matters.
.PP
Everything after the first \fB\-\-\fR reaches the program untouched, with no shell.
An option that takes a command splits it into words as a shell would, and runs no shell.
Defaults are in parentheses.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
.B 0
Tested, and no new finding.
.TP
.B 1
A confirmed finding that has not been accepted.
.TP
.B 2
Could not test: a bad option or fixture, or a program that does not start, fails on the fixture, is unstable or
ignores its input.
.SH SEE ALSO
\fBjson\-repr\-probe \-\-help\fR describes the replacement for json\-repr\-probe.
.PP
The full manual is installed in \fIshare/doc/jostle\fR, under the same prefix as this page.
)";

/// Text that roff prints as it is, so that it can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      case '"': escaped += "\\(dq"; break;
      case '`': escaped += "\\(ga"; break;
      case '^': escaped += "\\(ha"; break;
      case '~': escaped += "\\(ti"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

/// A usage is one or more forms, a line each, and then paragraphs of notes.
std::string forms(const cli::Command& command) {
  const std::string name = "jostle " + command.name;
  std::vector<std::string> lines = split(split(command.usage, "\n\n").front(), "\n");
  for (std::string& line : lines) line = formatted("\\fB{}\\fR {}\n", name, roff(split(line, name + " ").back()));
  return joined(lines, ".br\n");
}

std::string notes(const cli::Command& command) {
  const std::vector<std::string> paragraphs = split(command.usage, "\n\n");
  std::string text;
  for (const std::string& paragraph : std::span(paragraphs).subspan(1)) {
    text += ".PP\n";
    const bool is_laid_out = paragraph.find("  ") != std::string::npos;
    if (is_laid_out) text += ".nf\n";
    for (const std::string& line : split(paragraph, "\n")) text += roff(line) + '\n';
    if (is_laid_out) text += ".fi\n";
  }
  return text;
}

std::string entry(const cli::Option& option) {
  return formatted(".TP\n\\fB{}\\fR{}\n{}.{}\n", roff(joined(flags_of(option), ", ")),
                   option.value.empty() ? "" : formatted(" \\fI{}\\fR", roff(option.value)), roff(option.help),
                   option.repeatable ? " May be repeated." : "");
}

std::string section(const cli::Command& command) {
  std::string text = formatted(".SH JOSTLE {}\n{}.PP\n{}.\n{}.PP\n.RS\n.EX\n{}\n.EE\n.RE\n", upper_case(command.name),
                               forms(command), roff(command.summary), notes(command), roff(command.example));
  for (const std::string& group : groups_of(command)) {
    text += formatted(".SS \"{}\"\n", roff(group));
    for (const cli::Option& option : command.options) {
      if (option.group == group) text += entry(option);
    }
  }
  return text;
}

}  // namespace

std::string man_page(Commands commands, std::string_view date) {
  std::vector<std::string> synopsis;
  std::string summaries;
  std::string sections;
  for (const cli::Command& command : commands) {
    synopsis.push_back(forms(command));
    summaries += formatted(".TP\n.B {}\n{}.\n", command.name, roff(command.summary));
    sections += section(command);
  }
  return formatted(".TH JOSTLE 1 {} \"jostle {}\" \"User Commands\"\n{}{}{}{}{}{}", date, JOSTLE_VERSION, opening,
                   joined(synopsis, ".br\n"), description, summaries, sections, closing);
}

}  // namespace jostle::manual

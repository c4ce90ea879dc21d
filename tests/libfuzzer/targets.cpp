#include "libfuzzer/targets.hpp"

#include <array>
#include <stdexcept>

#include "api_description/parameters.hpp"
#include "api_description/read.hpp"
#include "base/text.hpp"
#include "crash/crash.hpp"
#include "jostle/error.hpp"
#include "json/compare.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "report/html/page.hpp"
#include "report/json_report.hpp"
#include "report/junit.hpp"
#include "report/sarif.hpp"
#include "report/text.hpp"
#include "schema/compile.hpp"
#include "schema/standing.hpp"
#include "spell/catalogue.hpp"
#include "store/finding_json.hpp"
#include "store/spec_json.hpp"
#include "target/driver/frame.hpp"
#include "target/rpc.hpp"
#include "target/stream/framing.hpp"

namespace jostle::fuzz_targets {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

void require_plain(std::string_view text) {
  require(text.find_first_of(std::string_view("\x1b\r\0", 3)) == std::string_view::npos,
          "a control reaches the terminal");
}

void json_text(std::string_view input) {
  const json::Parsed parsed = json::try_parse(std::string(input));
  if (!parsed.document) {
    require(parsed.error.offset <= input.size(), "the error is outside the text");
    return require_plain(parsed.error.message("input"));
  }
  const json::Document& document = *parsed.document;
  require(json::render(document, {}).bytes == input, "no edit changed the bytes");
  const spell::Spelling& spelling = spell::catalogue()[input.size() % spell::catalogue().size()];
  if (spelling.family() == spell::Family::framing) return;  // Megabytes of padding.
  const json::Parsed again = json::try_parse(json::render(document, spelling.edits(document, 1)).bytes);
  require(again.document && !json::first_difference({&document}, {&*again.document}), "a spelling changed the value");
}

/// A pattern, and after a line break a document.
void pointer_text(std::string_view input) {
  const std::size_t line = std::min(input.find('\n'), input.size());
  const json::Parsed parsed = json::try_parse(std::string(input.substr(line)));
  try {
    const json::Pattern pattern(input.substr(0, line));
    if (!parsed.document) return;
    for (const json::TokenId id : pattern.find_all(*parsed.document)) {
      const json::Pointer pointer = json::parse_pointer(json::pointer_to(*parsed.document, id));
      require(json::resolve(*parsed.document, pointer) == id && pattern.matches(pointer),
              "a match has another pointer");
    }
  } catch (const Error& error) {
    require_plain(error.what());
  }
}

/// The reply to malformed text, and after a form feed a later one.
void crash_text(std::string_view input) {
  using target::Ending;
  const std::size_t half = input.find('\f') + 1;
  constexpr auto endings = std::to_array<std::pair<Ending, int>>({{Ending::exited, 1},
                                                                  {Ending::exited, 101},
                                                                  {Ending::exited, 255},
                                                                  {Ending::signalled, 6},
                                                                  {Ending::threw, 0},
                                                                  {Ending::answered, 500}});
  for (const auto& [ending, code] : endings) {
    crash::Refusals refusals({});
    refusals.calibrate({ending, code, "", std::string(input.substr(0, half))});
    const std::string later(input.substr(half));
    if (const auto crash = refusals.crash_in({ending, code, later, later})) require_plain(crash->signature());
  }
}

std::vector<std::string> messages_in(std::string_view input, target::Framing framing, std::size_t piece) {
  target::Unframer unframer(framing);
  std::vector<std::string> messages;
  std::string buffer;
  for (std::size_t at = 0; at < input.size(); at += piece) {
    buffer += input.substr(at, piece);
    while (auto message = unframer.take(buffer)) messages.push_back(std::move(*message));
  }
  return messages;
}

std::vector<std::string> frames_in(std::string_view input, std::size_t piece) {
  target::FrameReader reader("@@");
  std::vector<std::string> parts;
  std::string buffer;
  for (std::size_t at = 0; at < input.size(); at += piece) {
    buffer += input.substr(at, piece);
    while (auto frame = reader.take(buffer)) parts.insert(parts.end(), {frame->printed, frame->bytes});
  }
  return parts;
}

void framed_text(std::string_view input) {
  require(frames_in(input, 1) == frames_in(input, input.size()), "pieces matter to a driver's frames");
  target::read_coverage(std::string(input));
  using target::Framing;
  for (const Framing framing : {Framing::lines, Framing::content_length}) {
    for (const std::string& message : messages_in(input, framing, input.size())) target::read_rpc(message);
  }
  require(messages_in(input, Framing::lines, 1) == messages_in(input, Framing::lines, input.size()), "pieces matter");
  std::string framed;
  target::frame(Framing::content_length, input, framed);
  require(messages_in(framed + framed, Framing::content_length, 3) == std::vector(2, std::string(input)),
          "a body changed");
}

void require_every_format(const std::vector<finding::Report>& reports) {
  for (const std::string& text : {report::text_report(reports, false), report::problems_text(reports),
                                  report::junit_report(reports), report::html_report(reports)})
    require_plain(text);
  require(json::try_parse(report::sarif_report(reports, "/")).document.has_value(), "the SARIF is not JSON");
  require(json::try_parse(report::json_report(reports)).document.has_value(), "the report is not JSON");
}

/// A report, or the record of a saved finding.
void stored_text(std::string_view input) {
  std::vector<finding::Report> reports;
  try {
    const json::Document document = json::parse(std::string(input), "input");
    const store::Field record(document);
    if (record["finding"].is_present()) {
      reports.push_back({.findings = {store::read_finding(record["finding"])}});
      require_plain(describe(store::read_spec(document, record["target"].object())));
    } else {
      reports = report::read_json_report(std::string(input), "input");
    }
  } catch (const Error& error) {
    return require_plain(error.what());
  }
  require_every_format(reports);
}

/// A schema in JSON or YAML, which is then also a document for itself.
void schema_text(std::string_view input) {
  try {
    const schema::Schema schema = schema::compile(std::string(input));
    for (const std::string_view document : {input, std::string_view(R"([{"a":1.5,"b":["c",null]},"2024-02-29"])")})
      standing_of(schema, document).describe();
  } catch (const Error& error) {
    require_plain(error.what());
  }
}

void require_usable(const api_description::Operation& operation) {
  std::vector<api_description::Argument> arguments;
  std::vector<std::optional<api_description::LazySchema>> schemas;
  for (const auto& parameter : operation.parameters) {
    arguments.push_back({arguments.size(), parameter.examples.empty() ? "1" : parameter.examples.front()});
    schemas.push_back(parameter.schema);
  }
  if (operation.body) schemas.push_back(operation.body->schema);
  for (const auto& response : operation.responses) schemas.push_back(response.schema);
  for (const auto& lazy : schemas) {
    if (lazy) standing_of(*lazy->get(), R"({"kind":"Cat","id":null})").describe();
  }
  const auto written = write_arguments(operation, arguments);
  require(written.target.starts_with('/') && written.target.find_first_of(" #\n") == std::string::npos, "a bad path");
  require_plain(operation.base_path + written.target + joined(written.headers, ""));
  if (operation.body) require_plain(operation.body->media_type);
}

/// An OpenAPI document, a HAR or curl commands.
void service_text(std::string_view input) {
  try {
    const api_description::Description description = api_description::parse_description(std::string(input), "input");
    require_plain(joined(description.notes, ""));
    for (const auto& exchange : description.exchanges) {
      require(exchange.body.empty() || json::try_parse(exchange.body).document, "a recorded body is not JSON");
    }
    for (const auto& operation : description.operations) require_usable(operation);
  } catch (const Error& error) {
    require_plain(error.what());
  }
}

constexpr auto table = std::to_array<Target>({{"json", json_text},
                                              {"pointer", pointer_text},
                                              {"crash", crash_text},
                                              {"framing", framed_text},
                                              {"schema", schema_text},
                                              {"service", service_text},
                                              {"stored", stored_text}});

}  // namespace

std::span<const Target> targets() { return table; }

}  // namespace jostle::fuzz_targets

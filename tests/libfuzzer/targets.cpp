#include "libfuzzer/targets.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <stdexcept>

#include "api_description/parameters.hpp"
#include "api_description/read.hpp"
#include "api_description/recording/curl.hpp"
#include "api_description/recording/har.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "crash/crash.hpp"
#include "jostle/error.hpp"
#include "json/compare.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "learn/refusals/repairs.hpp"
#include "report/html/page.hpp"
#include "report/json_report.hpp"
#include "report/junit.hpp"
#include "report/sarif.hpp"
#include "report/text.hpp"
#include "schema/compile.hpp"
#include "schema/load/yaml.hpp"
#include "schema/make/documents.hpp"
#include "schema/make/fixture_edits.hpp"
#include "schema/make/pattern_strings.hpp"
#include "schema/standing.hpp"
#include "schema/validate.hpp"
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

/// While there is one, no file can be opened. A `$ref` in an input may name any.
class NoFiles {
 public:
  NoFiles() { read_files_with(&reader); }
  NoFiles(const NoFiles&) = delete;
  NoFiles& operator=(const NoFiles&) = delete;
  ~NoFiles() { read_files_with(nullptr); }

 private:
  static std::FILE* refuse(const char* /*path*/) {
    errno = EACCES;
    return nullptr;
  }

  static constexpr FileReader reader{refuse, nullptr};
};

/// For a target whose input is a user's file: it may be refused, with a message that is safe to print.
template <void (*read)(std::string_view)>
void or_refused(std::string_view input) {
  const NoFiles no_files;
  try {
    read(input);
  } catch (const Error& error) {
    require_plain(error.what());
  }
}

/// The first line, and the rest.
std::pair<std::string_view, std::string_view> split_first_line(std::string_view input) {
  const std::size_t end = std::min(input.find('\n'), input.size());
  return {input.substr(0, end), input.substr(std::min(end + 1, input.size()))};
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
  const auto [source, text] = split_first_line(input);
  const json::Pattern pattern(source);
  const json::Document document = json::parse(std::string(text), "input");
  for (const json::TokenId id : pattern.find_all(document)) {
    const json::Pointer pointer = json::parse_pointer(json::pointer_to(document, id));
    require(json::resolve(document, pointer) == id && pattern.matches(pointer), "a match has another pointer");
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

/// What a driver writes, with the marker `@@`.
void driver_text(std::string_view input) {
  const std::vector<std::string> parts = frames_in(input, input.size());
  require(frames_in(input, 1) == parts && frames_in(input, 7) == parts, "pieces matter to a driver's frames");
  for (const std::string& part : parts) target::read_coverage(part);
  target::read_coverage(std::string(input));
}

void framed_text(std::string_view input) {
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

/// A refused document, and after a line break what the program said of it.
void refusal_text(std::string_view input) {
  const auto [text, message] = split_first_line(input);
  const json::Document document = json::parse(std::string(text), "input");
  auto changed = static_cast<json::TokenId>(input.size() % document.size());
  if (document.kind(changed) == json::Kind::key) ++changed;
  for (const json::Edits& edits : learn::repairs_for({&document, changed, message}))
    require(json::try_parse(json::render(document, edits).bytes).document.has_value(), "a repair is not JSON");
}

void yaml_text(std::string_view input) {
  const schema::File file = schema::read_yaml(input, "input");
  require(file.lines.size() == file.document.size(), "a token has no line");
}

/// A regular expression, and after a line break a text to search.
void regex_text(std::string_view input) {
  const auto [source, text] = split_first_line(input);
  const schema::Pattern pattern{std::string(source)};
  pattern.search(text);
  schema::make::Alphabets alphabets;
  const schema::make::PatternStrings strings(source, alphabets);
  Random random(input.size());
  pattern.search(strings.sample(random, {.length = text.size()}));
  pattern.search(strings.sample(random, {.length = 8, .filler = "ab", .is_plain = false}));
}

constexpr std::string_view mixed_document = R"([{"a":1.5,"b":["c",null]},"2024-02-29"])";

/// A schema in JSON or YAML, which is then also a document for itself.
void schema_text(std::string_view input) {
  const schema::Schema schema = schema::compile(std::string(input));
  for (const std::string_view document : {input, mixed_document}) standing_of(schema, document).describe();
}

void require_as_labelled(const schema::Schema& schema, std::string text, schema::Conformity conformity) {
  const json::Parsed parsed = json::try_parse(std::move(text));
  require(parsed.document.has_value(), "a made document is not JSON");
  using enum schema::Validity;
  const schema::Validity expected = conformity == schema::Conformity::invalid ? invalid : valid;
  require(validity(schema, schema.root, {&*parsed.document}) == expected, "a made document has the wrong label");
}

/// A schema, for which documents and edits are made. That takes far longer than to read it, so it is a target apart.
void documents_text(std::string_view input) {
  constexpr std::uint64_t tried = 4;
  const schema::Schema schema = schema::compile(std::string(input));
  const json::Document fixture = json::parse(std::string(mixed_document), "fixture");
  const schema::FixtureEdits edits(schema, fixture);
  for (std::size_t number = 0; number < edits.size(); number += 1 + edits.size() / tried) {
    const std::optional<schema::FixtureEdit> edit = edits.at(number);
    if (edit) require_as_labelled(schema, json::render(fixture, json::Edits{edit->splice}).bytes, edit->conformity);
  }
  for (const schema::Conformity conformity : {schema::Conformity::valid, schema::Conformity::invalid}) {
    const schema::Documents documents(schema, {.conformity = conformity, .seed = input.size()});
    for (std::uint64_t number = 0; number < tried; ++number) {
      require_as_labelled(schema, documents.at(number).text, conformity);
      require_as_labelled(schema, documents.at(documents.systematic() + number).text, conformity);
    }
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

void require_usable(const api_description::Description& description) {
  require_plain(joined(description.notes, ""));
  for (const auto& exchange : description.exchanges)
    require(exchange.body.empty() || json::try_parse(exchange.body).document, "a recorded body is not JSON");
  for (const auto& operation : description.operations) require_usable(operation);
}

/// It goes through the choice among the formats, which the next two pass by.
void openapi_text(std::string_view input) {
  require_usable(api_description::parse_description(std::string(input), "input"));
}

void har_text(std::string_view input) {
  const schema::File file{"input", json::parse(std::string(input), "input", {.allow_ambiguous = true})};
  require_usable(describe_recording(api_description::read_har(file), ""));
}

void curl_text(std::string_view input) {
  require_usable(describe_recording(api_description::read_curl_commands(input, "input"), ""));
}

constexpr auto table = std::to_array<Target>({
    {"json", json_text},
    {"pointer", or_refused<pointer_text>},
    {"crash", crash_text},
    {"framing", framed_text},
    {"driver", driver_text},
    {"stored", stored_text},
    {"refusal", or_refused<refusal_text>},
    {"yaml", or_refused<yaml_text>},
    {"regex", or_refused<regex_text>},
    {"schema", or_refused<schema_text>},
    {"documents", or_refused<documents_text>},
    {"openapi", or_refused<openapi_text>},
    {"har", or_refused<har_text>},
    {"curl", or_refused<curl_text>},
});

}  // namespace

std::span<const Target> targets() { return table; }

}  // namespace jostle::fuzz_targets

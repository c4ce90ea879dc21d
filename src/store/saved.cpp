#include "store/saved.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "os/system.hpp"
#include "store/finding_json.hpp"
#include "store/script_json.hpp"
#include "store/spec_json.hpp"
#include "target/header.hpp"

namespace jostle::store {
namespace {

namespace fs = std::filesystem;

std::string inside(const std::string& folder, std::string_view name) {
  return (fs::path(folder) / name).lexically_normal().generic_string();
}

void write_schemas(json::Writer& out, const schema::Choice& schemas) {
  if (!schemas.input && !schemas.output && schemas.replies.empty()) return;
  if (!schemas.replies.empty()) {
    out.key("reply_schemas").begin_array();
    for (const schema::ReplySchema& reply : schemas.replies) {
      out.begin_object().member("operation", unless_empty(reply.operation)).member("status", reply.status);
      out.member("schema", unless_empty(bytes_as_text(reply.location))).end();
    }
    out.end();
  }
  out.member("schema", unless_empty(bytes_as_text(schemas.input_location)));
  out.member("output_schema", unless_empty(bytes_as_text(schemas.output_location)));
  out.member("draft", unless_empty(schemas.draft)).member("ref", bytes_as_texts(schemas.refs));
}

void write_uniqueness(json::Writer& out, const finding::Uniqueness& unique) {
  if (unique.members.empty()) return;
  out.key("unique")
      .begin_object()
      .member("status", unique.status)
      .member("words", unique.words)
      .key("members")
      .begin_array();
  for (const finding::UniqueMember& member : unique.members) {
    out.begin_object().member("shape", member.shape).member("form", name_of(member.form));
    out.member("is_scarce", member.is_scarce).end();
  }
  out.end().end();
}

finding::Uniqueness read_uniqueness(const Field& in) {
  finding::Uniqueness unique{.status = static_cast<int>(in["status"].count()), .words = in["words"].texts()};
  for (const Field& member : in["members"].items())
    unique.members.push_back({member["shape"].text(), read_fresh_form(member["form"]), member["is_scarce"].flag()});
  return unique;
}

std::string record_of(finding::Finding finding, const finding::Setup& setup) {
  // So that the folder can be moved.
  finding.folder.clear();
  finding.curl.clear();
  json::Writer out;
  out.begin_object().member("format", "jostle-finding").member("version", 1);
  out.member("command", setup.command).member("name", setup.name).member("from_config", setup.from_config);
  write_spec(out.key("target"), setup.target);
  out.key("against").begin_array();
  for (const std::vector<std::string>& command : setup.against)
    out.value(bytes_as_texts(target::without_credentials(command, setup.target)));
  out.end().member("timeout", formatted("{}", setup.timeout.count())).member("control", setup.control);
  out.member("output", name_of(setup.rules.output))
      .member("select", setup.rules.select)
      .member("ignore", setup.rules.ignore);
  out.member("unordered", setup.rules.unordered).member("tolerance", setup.rules.tolerance);
  out.member("crash_on", bytes_as_texts(setup.crashes.crash_on))
      .member("reject_on", bytes_as_texts(setup.crashes.reject_on));
  if (!setup.rules.ignore_in_read_back.empty()) out.member("ignore_in_read_back", setup.rules.ignore_in_read_back);
  write_schemas(out, setup.schemas);
  write_uniqueness(out, setup.unique);
  if (!finding.hung_with.empty()) {
    out.key("hung_with").begin_array();
    for (const auto& [shape, mutagens] : finding.hung_with)
      out.begin_object().member("shape", shape).member("mutagens", mutagens).end();
    out.end();
  }
  write_finding(out.key("finding"), finding);
  return out.end().finish();
}

finding::Setup read_setup(const Field& in) {
  finding::Setup setup{.target = read_spec(in.document(), in["target"].object()),
                       .rules = {compare::parse_output_kind(in["output"].text()), in["select"].optional_text(),
                                 in["ignore"].texts(), in["unordered"].texts(), in["tolerance"].texts()},
                       .crashes = {in["crash_on"].byte_strings(), in["reject_on"].byte_strings()},
                       .timeout = parse_seconds(in["timeout"].text()),
                       .control = in["control"].flag(),
                       .command = in["command"].text(),
                       .name = in["name"].text(),
                       .from_config = in["from_config"].flag()};
  setup.schemas = {in["schema"].bytes(), in["output_schema"].bytes(), in["draft"].text(), in["ref"].byte_strings()};
  for (const Field& reply : in["reply_schemas"].items())
    setup.schemas.replies.push_back({reply["operation"].text(), reply["status"].text(), reply["schema"].bytes()});
  setup.rules.ignore_in_read_back = in["ignore_in_read_back"].texts();
  setup.unique = read_uniqueness(in["unique"]);
  setup.operation = in["finding"]["operation"].text();
  for (const Field& command : in["against"].items()) setup.against.push_back(command.byte_strings());
  return setup;
}

Saved load_input(const std::string& folder, const std::string& id) {
  const std::string path = inside(folder, record_file);
  const json::Document document = json::parse(read_file(path), path);
  Saved saved;
  try {
    const Field record(document);
    record.expect_format("jostle-finding", 1);
    saved = {read_setup(record), read_finding(record["finding"]), folder};
    for (const Field& hangs : record["hung_with"].items()) {
      for (const std::string& mutagen : hangs["mutagens"].texts())
        saved.finding.hung_with[hangs["shape"].text()].push_back(mutagen);
    }
  } catch (const Error& error) {
    fail("{}: {}", visible(path), error.what());
  }
  finding::Finding& finding = saved.finding;
  if (finding.id != id) fail("{}: its id is not the name of its folder", visible(path));
  const std::uint64_t max_bytes = saved.setup.target.max_bytes;
  const auto read_input = [&](std::string_view name) {
    return max_bytes > fixed_max_bytes ? read_file(inside(folder, name), max_bytes) : read_file(inside(folder, name));
  };
  finding.baseline = read_input(baseline_file);
  const auto read_message = [&](json::Input& message, std::string_view name) {
    message.bytes = read_input(name);
    if (!std::ranges::is_sorted(message.cuts) || (!message.cuts.empty() && message.cuts.back() > message.bytes.size()))
      fail("{}: the cuts are not ascending offsets in {}", visible(path), name);
  };
  read_message(finding.input, input_file);
  for (std::size_t i = 0; i < finding.before.size(); ++i) read_message(finding.before[i], before_file(i));
  return saved;
}

}  // namespace

bool is_id(const std::string& name) { return name.size() == 8 && consists_of(name, "0123456789abcdef"); }

std::string path_of(const std::string& findings_folder, const std::string& id) { return inside(findings_folder, id); }

void with_findings_locked(const std::string& findings_folder, const std::function<void()>& work) {
  try {
    os::with_folder_locked(findings_folder, work);
  } catch (const fs::filesystem_error& error) {
    fail("{}: {}", visible(error.path1().empty() ? findings_folder : error.path1().generic_string()),
         error.code().message());
  }
}

void write_input_files(const std::string& folder, const finding::Finding& finding, const finding::Setup& setup) {
  write_file(inside(folder, ".gitattributes"),
             "# The bytes are the evidence: git must not change their line endings.\n* -text\n");
  write_file(inside(folder, baseline_file), finding.baseline);
  write_file(inside(folder, input_file), finding.input.bytes);
  for (std::size_t i = 0; i < finding.before.size(); ++i)
    write_file(inside(folder, before_file(i)), finding.before[i].bytes);
  const auto write_reply = [&](const std::string& name, const target::Reply& reply) {
    write_file(inside(folder, name + ".stdout"), reply.output);
    write_file(inside(folder, name + ".stderr"), reply.errors);
  };
  write_reply("baseline", finding.baseline_reply);
  for (std::size_t i = 0; i < finding.verdict.replies.size(); ++i) {
    write_reply(i == 0 ? "input" : formatted("against-{}", i), finding.verdict.replies[i]);
  }
  write_file(inside(folder, record_file), record_of(finding, setup));
}

std::vector<std::string> saved_ids(const std::string& findings_folder) {
  std::vector<std::string> ids;
  std::error_code error;
  for (fs::directory_iterator entry(findings_folder, error), end; !error && entry != end; entry.increment(error)) {
    if (std::string name = entry->path().filename().string(); is_id(name)) ids.push_back(std::move(name));
  }
  if (error && error != std::errc::no_such_file_or_directory)
    fail("cannot read {}: {}", visible(findings_folder), error.message());
  std::ranges::sort(ids);
  return ids;
}

std::vector<Saved> load_inputs(const std::string& findings_folder, const std::string& id) {
  const FindingFolder folder(path_of(findings_folder, id));
  std::vector<Saved> inputs;
  with_findings_locked(findings_folder, [&] {
    std::vector<fs::path> places = folder.earlier();
    places.insert(places.begin(), folder.newest());
    std::set<std::string> digests;
    for (const fs::path& files : places) {
      Saved saved = load_input(files.generic_string(), id);
      saved.finding.folder = path_of(findings_folder, id);
      if (digests.insert(input_digest(files)).second) inputs.push_back(std::move(saved));
    }
  });
  return inputs;
}

}  // namespace jostle::store

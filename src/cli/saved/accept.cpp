#include <filesystem>
#include <map>
#include <memory>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "cli/check_options.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/project.hpp"
#include "cli/saved/lookup.hpp"
#include "finding/ledger.hpp"
#include "json/pattern.hpp"
#include "os/system.hpp"
#include "report/title.hpp"
#include "store/accepted.hpp"

namespace jostle::cli {
namespace {

struct AcceptValues {
  std::string reason;
  std::vector<std::string> places;
  std::string findings_folder;
};

/// The one that a run in the folder reads. A new one goes beside jostle.toml, where it serves the whole project.
std::string accepted_path(const std::string& base) {
  if (const auto path = find_upward(store::accepted_file, base)) return *path;
  const auto config = find_upward(config_file, base);
  return from_folder(config ? folder_of(*config) : base, std::string(store::accepted_file));
}

std::string places_text(const std::vector<std::string>& shapes) {
  constexpr std::size_t most = 8;
  std::vector<std::string> shown;
  for (const std::string& shape : std::span(shapes).first(std::min(shapes.size(), most)))
    shown.push_back(shape.empty() ? "(root)" : visible(shape));
  if (shapes.size() > most) shown.push_back(formatted("and {} more", shapes.size() - most));
  return joined(shown, ", ");
}

/// A later run may show a symptom without the finding, or not have the time to join them.
store::AcceptedEntry entry_for(const finding::Symptom& symptom, const finding::Finding& finding,
                               store::AcceptedEntry entry) {
  finding::Acceptance& acceptance = entry.acceptance;
  const finding::Finding alone{.family = symptom.family,
                               .expectation = finding.expectation,
                               .verdict = oracle::Verdict{.outcome = symptom.outcome}};
  acceptance.id = symptom.id;
  acceptance.title = report::title(alone, {.command = acceptance.command});
  if (!symptom.shapes.empty()) acceptance.shapes = symptom.shapes;
  entry.outcome = symptom.outcome.name;
  return entry;
}

/// An entry for each set of mutagens that hang, with the places where they do. Any other finding needs just one.
std::vector<store::AcceptedEntry> split_by_mutagens(store::AcceptedEntry entry, const finding::Finding& finding) {
  std::map<std::vector<std::string>, std::vector<std::string>> shapes_for;
  for (const std::string& shape : entry.acceptance.shapes) {
    const auto hangs = finding.hung_with.find(shape);
    // Beyond that many, the other mutagens were left out, and may hang too.
    const bool are_all_known =
        hangs != finding.hung_with.end() && hangs->second.size() < finding::Ledger::most_hanging_mutagens;
    shapes_for[are_all_known ? hangs->second : std::vector<std::string>()].push_back(shape);
  }
  std::vector<store::AcceptedEntry> entries;
  entries.reserve(shapes_for.size());
  for (const auto& [mutagens, shapes] : shapes_for) {
    entry.mutagens = mutagens;
    entry.acceptance.shapes = shapes;
    entries.push_back(entry);
  }
  return entries;
}

/// Only the newest input's places: those of earlier ones may have been fixed since, and must not break again unseen.
void accept(const AcceptValues& values, const std::vector<store::Saved>& inputs) {
  const store::Saved& saved = inputs.front();
  const finding::Setup& setup = saved.setup;
  const finding::Finding& finding = saved.finding;
  const std::string base = base_folder_of(saved);
  const std::string path = accepted_path(base);
  const finding::Acceptance acceptance{.id = finding.id,
                                       .command = setup.command,
                                       .program = setup.name,
                                       .title = report::title(finding, {.command = setup.command}),
                                       .reason = values.reason,
                                       .shapes = values.places.empty() ? store::shapes_of(finding) : values.places};
  store::AcceptedEntry entry{.acceptance = acceptance, .outcome = std::string(finding.verdict.outcome.name)};
  if (!setup.target.url.empty()) entry.method = target::method_of(setup.target);
  std::error_code unknown;
  if (finding.place && std::filesystem::exists(from_folder(base, finding.place->fixture), unknown))
    entry.fixture = relative_to(folder_of(path), from_folder(base, finding.place->fixture));
  const std::vector entries = values.places.empty() ? split_by_mutagens(entry, finding) : std::vector{entry};

  store::AcceptedList list;
  os::with_folder_locked(folder_of(path), [&] {
    if (std::filesystem::exists(path)) list = store::AcceptedList(path);
    for (const store::AcceptedEntry& each : entries) list.add(each);
    for (finding::Symptom symptom : finding.symptoms) {
      if (!values.places.empty()) symptom.shapes = values.places;
      list.add(entry_for(symptom, finding, entry));
    }
    write_file(path, list.text());
  });
  print(formatted("accepted {}  {}\n", finding.id, acceptance.title));
  for (const store::AcceptedEntry& each : entries) {
    print(formatted("  at          {}\n", places_text(each.acceptance.shapes)));
    if (!each.mutagens.empty()) print(formatted("  for         {}\n", visible(joined(each.mutagens, ", "))));
  }
  for (const finding::Symptom& symptom : finding.symptoms)
    print(formatted("  same cause  {}  {}\n", symptom.id, visible(symptom.family)));
  std::vector<std::string> left;
  for (const store::Saved& input : inputs) {
    for (const std::string& shape : store::shapes_of(input.finding)) {
      if (!list.covers(acceptance.id, shape)) add_once(left, shape);
    }
  }
  if (!left.empty()) print(formatted("  but not at  {}\n", places_text(left)));
  print(formatted("  saved in    {}\n", visible(path)));
}

int run(const AcceptValues& values, const Arguments& arguments) {
  if (arguments.operands.empty()) fail("name a finding, as in: jostle accept 3f9a01c2 --reason 'the order is shown'");
  if (values.reason.empty()) fail("say why the finding is acceptable, with --reason TEXT");
  // A mistyped id must not leave the others half done.
  std::vector<std::vector<store::Saved>> all;
  for (const std::string& id : arguments.operands) {
    const SavedId found = find_saved(values.findings_folder, id);
    all.push_back(store::load_inputs(found.findings_folder, found.id));
  }
  for (const std::vector<store::Saved>& inputs : all) accept(values, inputs);
  return exit_passed;
}

}  // namespace

Command accept_command() {
  const auto values = std::make_shared<AcceptValues>();
  const auto add_place = [values](const std::string& pattern) {
    const json::Pattern checked(pattern);
    values->places.push_back(pattern);
  };
  return {.name = "accept",
          .summary = "Record a known finding in jostle.accepted.json",
          .usage =
              "ID... --reason TEXT [options]\n\n"
              "The same cause at another place, or with another outcome, still fails.",
          .example = "jostle accept 3f9a01c2 --reason 'dependencies are listed as written'",
          .options = {{"reason", "TEXT", "Why it is acceptable, for those who review the file",
                       [values](const std::string& text) { values->reason = trimmed(text); }},
                      {"at", "PATTERN", "Accept it here, in place of where it was seen; '/**' is everywhere", add_place,
                       true},
                      findings_folder_option(values->findings_folder)},
          .run = [values](const Arguments& arguments) { return run(*values, arguments); }};
}

}  // namespace jostle::cli

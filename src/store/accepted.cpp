#include "store/accepted.hpp"

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <set>
#include <tuple>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "json/string.hpp"
#include "json/writer.hpp"
#include "store/finding_json.hpp"
#include "store/saved.hpp"

namespace jostle::store {
namespace {

Extras extras_of(const Field& in, std::initializer_list<std::string_view> ours) {
  const json::Document& document = in.document();
  Extras extras;
  for (const json::TokenId value : document.children(in.object())) {
    std::string name = json::unescape(document.content(value - 1));
    if (std::ranges::count(ours, name) == 0) extras.emplace_back(std::move(name), document.text(value));
  }
  return extras;
}

void write_extras(json::Writer& out, const Extras& extras) {
  for (const auto& [name, value] : extras) out.key(name).raw(value);
}

AcceptedEntry read_entry(const Field& in) {
  AcceptedEntry entry{.acceptance = read_acceptance(in),
                      .outcome = in["outcome"].text(),
                      .fixture = in["seen_in"].text(),
                      .method = in["http_method"].text(),
                      .mutagens = in["mutagens"].texts(),
                      .extras = extras_of(in, {"http_method", "mutagens", "id", "command", "program", "title",
                                               "outcome", "reason", "seen_in", "places"})};
  const finding::Acceptance& acceptance = entry.acceptance;
  if (!is_id(acceptance.id)) fail("the entry needs an \"id\" of eight lower-case hex digits");
  if (trimmed(acceptance.reason).empty()) fail("the entry needs a \"reason\"");
  if (acceptance.shapes.empty()) fail("the entry needs \"places\"; [\"/**\"] stands for everywhere");
  for (const std::string& shape : acceptance.shapes) const json::Pattern checked(shape);
  return entry;
}

bool entry_covers(const finding::Acceptance& acceptance, const std::string& id, const std::string& shape) {
  if (acceptance.id != id) return false;
  if (std::ranges::binary_search(acceptance.shapes, shape)) return true;
  const json::Pointer steps = json::Pattern(shape).steps();
  return std::ranges::any_of(acceptance.shapes, [&](const std::string& pattern) {
    return pattern.find('*') != std::string::npos && json::Pattern(pattern).matches(steps);
  });
}

void sort_without_repeats(std::vector<std::string>& list) {
  const std::set<std::string> sorted(list.begin(), list.end());
  list.assign(sorted.begin(), sorted.end());
}

/// An empty list stands for all mutagens.
bool covers_all(const std::vector<std::string>& mutagens, const std::vector<std::string>& others) {
  const auto is_listed = [&](const std::string& other) { return std::ranges::count(mutagens, other) > 0; };
  return mutagens.empty() || (!others.empty() && std::ranges::all_of(others, is_listed));
}

void merge_into(AcceptedEntry& entry, AcceptedEntry earlier) {
  if (earlier.method != entry.method) entry.method.clear();
  std::ranges::move(earlier.acceptance.shapes, std::back_inserter(entry.acceptance.shapes));
  for (auto& extra : earlier.extras) {
    if (std::ranges::count(entry.extras, extra.first, &Extras::value_type::first) == 0)
      entry.extras.push_back(std::move(extra));
  }
}

}  // namespace

AcceptedList::AcceptedList(const std::string& path) {
  const json::Document document = json::parse(read_file(path), path);
  std::optional<json::TokenId> entry;
  try {
    const Field file(document);
    file.expect_format("jostle-accepted", 1);
    if (!file["accepted"].is_present()) fail("the list \"accepted\" is missing");
    extras_ = extras_of(file, {"format", "version", "accepted"});
    const std::vector<Field> items = file["accepted"].items();
    for (const Field& item : items) item.object();
    for (const Field& item : items) {
      entry = item.object();
      sort_without_repeats(entries_.emplace_back(read_entry(item)).acceptance.shapes);
    }
  } catch (const Error& error) {
    if (!entry) fail("{}: {}", visible(path), error.what());
    fail("{}:{}: {}", visible(path), position_of(document.source(), document[*entry].begin).line, error.what());
  }
}

bool AcceptedList::has(const std::string& id, const std::string& method) const {
  return std::ranges::any_of(entries_, [&](const AcceptedEntry& entry) {
    return entry.acceptance.id == id && (entry.method.empty() || entry.method == method);
  });
}

bool AcceptedList::covers(const std::string& id, const std::string& shape, const std::string& mutagen) const {
  return std::ranges::any_of(entries_, [&](const AcceptedEntry& entry) {
    return entry_covers(entry.acceptance, id, shape) &&
           (mutagen.empty() || entry.mutagens.empty() || std::ranges::count(entry.mutagens, mutagen) > 0);
  });
}

bool AcceptedList::covers(const finding::Finding& finding) const {
  return std::ranges::all_of(shapes_of(finding), [&](const std::string& shape) {
    const auto is_covered = [&](const std::string& mutagen) { return covers(finding.id, shape, mutagen); };
    const auto hangs = finding.hung_with.find(shape);
    return hangs == finding.hung_with.end() ? covers(finding.id, shape)
                                            : std::ranges::all_of(hangs->second, is_covered);
  });
}

std::string AcceptedList::reason_for(const finding::Finding& finding) const {
  std::vector<std::string> reasons;
  for (const std::string& shape : shapes_of(finding)) {
    for (const AcceptedEntry& entry : entries_) {
      if (entry_covers(entry.acceptance, finding.id, shape)) add_once(reasons, entry.acceptance.reason);
    }
  }
  return joined(reasons, "; ");
}

void AcceptedList::add(AcceptedEntry entry) {
  std::vector<std::string>& shapes = entry.acceptance.shapes;
  sort_without_repeats(shapes);
  const std::vector<std::string> taken = shapes;
  const std::vector<std::string> mutagens = entry.mutagens;
  std::vector<AcceptedEntry> kept;
  for (AcceptedEntry& earlier : entries_) {
    std::vector<std::string>& others = earlier.acceptance.shapes;
    // Another hang at the same place is an entry of its own, with its own reason.
    const bool is_same = earlier.acceptance.id == entry.acceptance.id && covers_all(mutagens, earlier.mutagens);
    if (is_same)
      std::erase_if(others, [&](const std::string& shape) { return std::ranges::binary_search(taken, shape); });
    const bool is_alike =
        earlier.acceptance.reason == entry.acceptance.reason && covers_all(earlier.mutagens, mutagens);
    if (is_same && (others.empty() || is_alike)) {
      merge_into(entry, std::move(earlier));
    } else {
      kept.push_back(std::move(earlier));
    }
  }
  sort_without_repeats(shapes);
  sort_without_repeats(entry.mutagens);
  kept.push_back(std::move(entry));
  std::ranges::sort(kept, {}, [](const AcceptedEntry& each) {
    return std::tie(each.acceptance.program, each.acceptance.id, each.acceptance.shapes, each.mutagens);
  });
  entries_ = std::move(kept);
}

std::string AcceptedList::text() const {
  json::Writer out;
  out.begin_object().member("format", "jostle-accepted").member("version", 1);
  write_extras(out, extras_);
  out.key("accepted").begin_array();
  for (const AcceptedEntry& entry : entries_) {
    const finding::Acceptance& acceptance = entry.acceptance;
    out.begin_object().member("id", acceptance.id).member("command", acceptance.command);
    out.member("program", acceptance.program).member("title", acceptance.title);
    out.member("outcome", entry.outcome).member("reason", acceptance.reason);
    if (!entry.method.empty()) out.member("http_method", entry.method);
    if (!entry.fixture.empty()) out.member("seen_in", entry.fixture);
    if (!entry.mutagens.empty()) out.member("mutagens", entry.mutagens);
    write_extras(out, entry.extras);
    out.member("places", acceptance.shapes).end();
  }
  return fit_for_logs(out.end().end().finish());
}

std::vector<std::string> shapes_of(const finding::Finding& finding) {
  std::vector<std::string> shapes = finding.more_among;
  shapes.push_back(finding.place ? finding.place->shape : "");
  for (const finding::Place& place : finding.also_at) shapes.push_back(place.shape);
  sort_without_repeats(shapes);
  return shapes;
}

}  // namespace jostle::store

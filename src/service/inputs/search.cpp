#include "service/inputs/search.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/edit.hpp"
#include "json/minify.hpp"
#include "json/parse.hpp"
#include "learn/refusals/repairs.hpp"
#include "schema/lookup.hpp"
#include "schema/make/documents.hpp"
#include "service/inputs/additions.hpp"
#include "service/inputs/dates.hpp"
#include "service/inputs/ordinary.hpp"

namespace jostle::service {
namespace {

constexpr std::size_t most_examples = 6;
constexpr std::size_t most_attempts = 100;
constexpr std::size_t most_repairs_of_a_refusal = 10;
constexpr std::uint64_t most_further_documents = 40;
constexpr std::size_t largest_further_document = 4096;

/// What is added in one round gets its own members in the next.
constexpr int rounds_of_additions = 4;
constexpr std::size_t most_additions = 80;

bool suits(const InputHints& hints, const std::string& input) {
  return !hints.schema || is_valid_input(*hints.schema, input);
}

std::vector<std::string> compact_texts(const std::vector<std::string>& texts) {
  std::vector<std::string> compact;
  for (const std::string& text : texts) {
    if (compact.size() < most_examples && json::try_parse(text).document) add_once(compact, json::minified(text));
  }
  return compact;
}

std::vector<std::string> examples_in(const InputHints& hints) {
  std::vector<std::string> texts = hints.examples;
  for (const schema::Node* node :
       hints.schema ? schema::nodes_at(*hints.schema, {}) : std::vector<const schema::Node*>()) {
    for (const json::Value value : node->examples) texts.emplace_back(value.document->text(value.id));
  }
  return compact_texts(texts);
}

std::string without_unwanted(const InputHints& hints, std::string input) {
  for (const std::string& name : hints.unwanted) {
    const json::Document document = json::parse(input, "an input");
    const auto value =
        document.kind(json::root) == json::Kind::object ? document.member(json::root, name) : std::nullopt;
    if (value && suits(hints, without_member(document, *value))) input = without_member(document, *value);
  }
  return input;
}

std::vector<NewEntry> entries_for(const InputHints& hints, const std::string& input) {
  const json::Document document = json::parse(input, "an input");
  std::vector<NewEntry> entries;
  // With a schema, members come from that, and not from the inputs of other operations.
  for (const auto& texts :
       {examples_in(hints), hints.schema ? std::vector<std::string>() : compact_texts(hints.related)}) {
    for (const std::string& text : texts)
      std::ranges::move(entries_of_example(json::parse(text, "an example"), document), std::back_inserter(entries));
  }
  try {
    if (hints.schema) std::ranges::move(entries_of_schema(*hints.schema, document), std::back_inserter(entries));
  } catch (const Error&) {
    // `fuzz` meets that too, and says what is wrong with the schema.
  }
  std::erase_if(entries, [&](const NewEntry& entry) {
    return entry.container.empty() && std::ranges::count(hints.unwanted, entry.name.value_or("")) > 0;
  });
  return entries;
}

/// Adds the entries that leave it valid.
std::string with_entries(const InputHints& hints, std::string input, std::span<const NewEntry> entries) {
  const bool was_valid = suits(hints, input);
  for (const NewEntry& entry : entries) {
    std::optional<std::string> larger = with_entry(input, entry);
    if (larger && (!was_valid || suits(hints, *larger))) input = std::move(*larger);
  }
  return input;
}

/// Adds what is missing at the pointer and inside it, at any depth: all of it, or only to the containers that are
/// empty.
std::string filled_in(const InputHints& hints, std::string input, const std::string& pointer, bool only_empty) {
  for (int round = 0; round < rounds_of_additions; ++round) {
    std::vector<NewEntry> entries = entries_for(hints, input);
    std::erase_if(entries, [&](const NewEntry& entry) {
      return !(entry.container + '/').starts_with(pointer + '/') || (only_empty && !entry.is_first);
    });
    entries.resize(std::min(entries.size(), most_additions));
    if (entries.empty() || input.size() > largest_further_document) break;
    input = with_entries(hints, std::move(input), entries);
  }
  return input;
}

/// For an entry that is refused in its least form.
void add_filled_in(const InputHints& hints, std::string& input, const NewEntry& entry, const TryInput& attempt) {
  std::string tried = with_entries(hints, input, {&entry, 1});
  if (!entry.value.starts_with('{') && !entry.value.starts_with('[')) return;
  for (const bool only_empty : {true, false}) {
    std::string fuller = filled_in(hints, tried, entry.pointer(), only_empty);
    if (fuller == tried) continue;
    tried = std::move(fuller);
    if (!attempt(tried).is_accepted) continue;
    input = tried;
    return;
  }
}

/// Halves the entries until the input is accepted with them. Returns false after a final refusal.
bool add_accepted(const InputHints& hints, std::string& input, std::span<const NewEntry> entries,
                  const TryInput& attempt) {
  std::string larger = with_entries(hints, input, entries);
  if (larger == input) return true;
  const Attempt result = attempt(larger);
  if (result.is_accepted) input = std::move(larger);
  if (result.is_accepted || result.is_final) return !result.is_final;
  if (entries.size() == 1) {
    add_filled_in(hints, input, entries.front(), attempt);
    return true;
  }
  return add_accepted(hints, input, entries.first(entries.size() / 2), attempt) &&
         add_accepted(hints, input, entries.subspan(entries.size() / 2), attempt);
}

class InputSearch {
 public:
  InputSearch(const InputHints& hints, const TryInput& attempt) : hints_(&hints), attempt_(&attempt) {}

  std::optional<std::string> run() {
    for (const std::string& input : likely_inputs(*hints_)) try_input(input);
    try_variations();
    if (!hints_->schema || is_over()) return accepted_;
    const schema::Documents documents(*hints_->schema);
    for (std::uint64_t number = 0; number < most_further_documents && !is_over(); ++number) {
      const std::string text = documents.at(number).text;
      if (text.size() > largest_further_document) continue;
      try_input(without_unwanted(*hints_, with_ordinary_values(*hints_->schema, text)));
      try_variations();
    }
    return accepted_;
  }

 private:
  bool is_over() const { return accepted_ || has_final_refusal_ || tried_.size() >= most_attempts; }

  void try_variations() {
    while (!variations_.empty() && !is_over()) {
      const std::string input = std::move(variations_.front());
      variations_.pop_front();
      try_input(input);
    }
  }

  void try_input(const std::string& input) {
    if (is_over() || !tried_.insert(input).second) return;
    const Attempt result = (*attempt_)(input);
    has_final_refusal_ = result.is_final;
    if (result.is_accepted) accepted_ = input;
    // A new reason shows that the input has got further, so its variations come first.
    if (!is_over() && wordings_.insert(result.wording).second) {
      const std::vector<std::string> more = variations_of(json::parse(input, "an input"), result.refusal);
      variations_.insert(variations_.begin(), more.begin(), more.end());
    }
  }

  std::vector<std::string> variations_of(const json::Document& input, const std::string& refusal) const {
    std::vector<std::string> texts =
        with_other_dates(input, std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
    const std::size_t most = texts.size() + most_repairs_of_a_refusal;
    for (const json::Edits& edits : learn::repairs_for({&input, json::root, refusal})) {
      std::string text = json::render(input, edits).bytes;
      if (texts.size() < most && json::try_parse(text).document) texts.push_back(std::move(text));
    }
    std::ranges::stable_partition(texts, [this](const std::string& text) { return suits(*hints_, text); });
    return texts;
  }

  const InputHints* hints_;
  const TryInput* attempt_;
  std::set<std::string> tried_;
  std::set<std::string> wordings_;
  std::deque<std::string> variations_;
  std::optional<std::string> accepted_;
  bool has_final_refusal_ = false;
};

}  // namespace

std::vector<std::string> likely_inputs(const InputHints& hints) {
  std::vector<std::string> inputs;
  const auto add = [&](const std::string& input) {
    add_once(inputs, without_unwanted(hints, input));
    add_once(inputs, input);
  };
  const std::vector<std::string> examples = examples_in(hints);
  for (const std::string& example : examples) {
    if (suits(hints, example)) add(example);
  }
  try {
    if (hints.schema) {
      const std::string least = with_ordinary_values(*hints.schema, schema::Documents(*hints.schema).at(0).text);
      const std::string fuller = with_entries(hints, least, entries_for(hints, least));
      const std::string filled = filled_in(hints, least, "", true);
      add(filled == "{}" ? fuller : filled);
      add(fuller);
      add(least);
    }
  } catch (const Error&) {
    if (examples.empty()) throw;
  }
  for (const std::string& input : compact_texts(hints.related)) {
    if (suits(hints, input)) add(input);
  }
  std::ranges::for_each(examples, add);
  if (inputs.empty()) inputs.emplace_back("{}");
  return inputs;
}

std::optional<std::string> find_accepted_input(const InputHints& hints, const TryInput& attempt) {
  return InputSearch(hints, attempt).run();
}

std::string with_more_members(const InputHints& hints, std::string accepted, const TryInput& attempt) {
  std::set<std::pair<std::string, std::string>> tried;
  for (int round = 0; round < rounds_of_additions; ++round) {
    std::vector<NewEntry> entries = entries_for(hints, accepted);
    std::erase_if(entries, [&](const NewEntry& entry) {
      return tried.size() >= most_additions || !tried.emplace(entry.pointer(), entry.value).second;
    });
    if (entries.empty() || !add_accepted(hints, accepted, entries, attempt)) break;
  }
  return accepted;
}

}  // namespace jostle::service

#include "learn/refusals/passages.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/prefix.hpp"
#include "base/words.hpp"
#include "mutate/relations/names.hpp"

namespace jostle::learn::refusals {
namespace {

constexpr int deepest_record = 12;
/// In terms. Reading a clause is quadratic, and this holds a list of more items than there may be repairs.
constexpr std::size_t longest_clause = 256;

// Names of fields, in lower case and without separators.
constexpr std::string_view path_fields =
    "path loc instancepath datapath propertypath instancelocation pointer field property param parameter attribute";
constexpr std::string_view text_fields = "message messages msg detail details description reason error errors text";
constexpr std::string_view wrapping_fields = "data params ctx context content result issues body title";
constexpr std::string_view idle_fields =
    "input value rejectedvalue schema parentschema schemapath pattern url stack trace timestamp time";

struct Field {
  std::string name;
  std::string folded;  ///< As in the lists above.
  Terms value;
};

bool opens_record(const Terms& terms, std::size_t at) {
  const std::size_t name = terms.skip("\n", at + 1);
  return terms[at].is("{") && terms[name].is_text() && terms[name + 1].is(":");
}

/// Tells a message in quotes from a value with a space in it.
bool is_sentence(const Term& term) {
  if (!term.is_quoted()) return false;
  const std::vector<std::string> words = split(lower_case(term.text), " ");
  return words.size() > 4 || (words.size() > 1 && std::ranges::any_of(words, [](const std::string& word) {
                                return among(word, "is be or not must required invalid expected missing unknown too");
                              }));
}

std::vector<Field> fields_of(Terms record) {
  std::erase_if(record.all, [](const Term& term) { return term.is("\n"); });
  std::vector<Field> fields;
  for (std::size_t at = 1; record[at].is_text() && record[at + 1].is(":");) {
    std::size_t end = at + 2;
    while (end < record.size() && !record[end].is(", }")) end = record.after_group(end);
    fields.push_back({record[at].text, replaced(lower_case(record[at].text), "_", ""), record.slice(at + 2, end)});
    at = end + 1;
  }
  return fields;
}

bool is_path_field(const Field& field) {
  return among(field.folded, path_fields) && !field.value.has("{") &&
         std::ranges::none_of(field.value.all, is_sentence);
}

/// The position after what repeats the input, the schema or the source from `at` on, which is `at` if nothing does.
std::size_t after_echo(const Terms& terms, std::size_t at) {
  if (terms[at].is("received got found given actual") && !terms[at - 1].is("not be is")) {
    const std::size_t value = terms.skip(": = a an", at + 1);
    return terms[value].is_text() || terms[value].is("[") ? terms.after_group(value) : at;
  }
  const bool is_detail = terms[at].is("( [") && terms[at + 1].is("type") && terms[at + 2].is("=");
  if (is_detail) return terms.find("\n", at);
  if (terms[at].text == "File" && terms[at + 3].is("line")) {
    // A frame of a traceback, and the indented line of source below it.
    const std::size_t end = terms.find("\n", at);
    return terms[end + 1].is_attached ? end : terms.find("\n", end + 1);
  }
  if (!terms[at].is("schema")) return at;
  std::size_t end = at + 1;
  while (terms[end].is("[")) end = terms.after_group(end);
  const std::size_t dump = terms.skip(": \n", end);
  return terms[dump].is("{") ? terms.after_group(dump) : end;
}

/// An item of a list that has one on each line.
bool is_bullet(const Terms& terms, std::size_t at) {
  return terms[at].is("\n") && terms[at + 1].is("- * •") && terms.find("\n", at + 1) == at + 3;
}

bool ends_clause(const Terms& terms, std::size_t at) {
  if (terms[at].is("\n")) return !terms[at - 1].is(": , [ ( |");
  // As in "a must be 1, b must be 2".
  if (terms[at].is(", . and")) return terms[at + 1].is_text() && terms[at + 2].is("must should is");
  return terms[at].is(";");
}

std::vector<Terms> clauses_of(const Terms& terms) {
  std::vector<Terms> clauses(1);
  for (std::size_t at = 0; at < terms.size(); ++at) {
    if (is_bullet(terms, at)) {
      if (!terms[at - 1].is(":")) clauses.back().all.push_back(mark_term(","));
      ++at;
    } else if (ends_clause(terms, at)) {
      clauses.emplace_back();
    } else if (!terms[at].is("\n") && clauses.back().size() < longest_clause) {
      clauses.back().all.push_back(terms[at]);
    }
  }
  std::erase_if(clauses, [](const Terms& clause) { return clause.all.empty(); });
  return clauses;
}

class PassageReader {
 public:
  explicit PassageReader(std::string_view input) : input_(trimmed(input)) {}

  std::vector<Passage> read(std::string_view message) && {
    Terms prose;
    add_text(message, prose, 0);
    passages_.push_back({.clauses = clauses_of(prose)});
    return std::move(passages_);
  }

 private:
  /// Leaves out a copy of the input, or of its start.
  void add_text(std::string_view text, Terms& prose, int depth) {
    // A reply may start as its request does, and a tiny input may be any word of a message.
    constexpr std::size_t telling_start = 200;
    constexpr std::size_t smallest_input = 12;
    std::string rest(text);
    const std::size_t copy = rest.find(input_.substr(0, telling_start));
    if (copy != std::string::npos && input_.size() >= smallest_input)
      rest.erase(copy, common_prefix(input_, text.substr(copy)));
    add_terms(terms_of(rest), prose, depth);
  }

  void add_terms(const Terms& terms, Terms& prose, int depth) {
    if (depth > deepest_record) return;
    for (std::size_t at = 0, end = 0; at < terms.size(); at = std::max(end, at + 1)) {
      end = after_echo(terms, at);
      if (end > at) {
        if (among(terms[end - 1].text, "undefined nothing")) prose.all.push_back(mark_term("absent"));
      } else if (opens_record(terms, at)) {
        end = terms.after_group(at);
        add_record(fields_of(terms.slice(at, end)), prose, depth + 1);
      } else if (is_sentence(terms[at])) {
        add_text(terms[at].text, prose, depth + 1);
      } else {
        prose.all.push_back(terms[at]);
      }
    }
  }

  void add_record(const std::vector<Field>& fields, Terms& prose, int depth) {
    const auto path = std::ranges::find_if(fields, is_path_field);
    Terms own;
    Terms& out = path == fields.end() ? prose : own;
    for (const Field& field : fields) {
      out.all.push_back(mark_term(";"));
      if (!is_path_field(field) && !among(field.folded, idle_fields)) add_field(field, out, depth);
    }
    out.all.push_back(mark_term(";"));
    if (path != fields.end()) passages_.push_back({path->value, clauses_of(own)});
  }

  void add_field(const Field& field, Terms& prose, int depth) {
    const bool is_text = among(field.folded, text_fields);
    if (is_text && field.value.size() == 1) return add_text(field.value[0].text, prose, depth + 1);
    const Term& first = field.value[field.value.skip("[", 0)];
    Terms terms;
    if (!first.is("{") && !is_sentence(first)) {
      for (const std::string& word : mutate::words_of_name(field.name)) terms.all.push_back(bare_term(word));
    } else if (!is_text && !among(field.folded, wrapping_fields)) {
      // The name of a member, with what is wrong with it.
      terms.all = {bare_term(field.name), mark_term(":")};
    }
    terms.all.insert(terms.all.end(), field.value.all.begin(), field.value.all.end());
    add_terms(terms, prose, depth);
  }

  std::string_view input_;
  std::vector<Passage> passages_;
};

}  // namespace

std::vector<Passage> passages_of(std::string_view message, std::string_view input) {
  return PassageReader(input).read(message);
}

}  // namespace jostle::learn::refusals

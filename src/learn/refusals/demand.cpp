#include "learn/refusals/demand.hpp"

#include <algorithm>
#include <array>

#include "base/words.hpp"

namespace jostle::learn::refusals {
namespace {

constexpr std::string_view member_nouns =
    "field fields key keys property properties member members attribute attributes parameter parameters argument "
    "arguments option options setting settings inputs";
constexpr std::string_view literal_words = "true false null";
/// Words that are a bare item of a list only between separators.
constexpr std::string_view grammar_words =
    "a an the is are was be must should not no but and or of at in to for with when if than less more fewer greater "
    "higher lower equal this it cannot";
/// What may follow the last bare item of a list.
constexpr std::string_view list_followers = "at but for in when if not instead and or field key member property";

// Lists

struct List {
  std::vector<std::size_t> items;  ///< Positions in the clause.
  std::size_t end = 0;
};

/// A word between separators is an item whatever it means elsewhere, as in "one of: and, or, missing".
bool is_between_separators(const Terms& clause, std::size_t at) {
  if (clause[at + 1].is(", |")) return clause[at - 1].is(", | : [ ( { of");
  return clause[at - 1].is(", |") && (at + 1 == clause.size() || clause[at + 1].is(". ) ] }"));
}

bool is_item(const Terms& clause, std::size_t at) {
  return clause[at].is_text() && (!clause[at].is(grammar_words) || is_between_separators(clause, at));
}

/// The position of the first word that is such a cue, or the clause's size.
std::size_t find_cue(const Terms& clause, bool (*is_cue)(const Terms&, std::size_t)) {
  std::size_t at = 0;
  while (at < clause.size() && (!is_cue(clause, at) || (clause[at].is_bare() && is_between_separators(clause, at))))
    ++at;
  return at;
}

List list_at(const Terms& clause, std::size_t first) {
  List list{.end = first};
  const bool is_spaced = clause[first - 1].is("[") && clause.find(",", first) > clause.find("]", first);
  for (std::size_t at = first; is_item(clause, at);) {
    const Term& item = clause[at];
    const bool is_like_first = item.kind == clause[first].kind || item.is(literal_words) || is_number(item.word) ||
                               clause[first].is(literal_words) || is_number(clause[first].word);
    const bool starts_phrase = item.is_bare() && clause[at + 1].is_text() && !clause[at + 1].is(list_followers);
    if (!is_like_first || (starts_phrase && !is_spaced)) break;
    list.items.push_back(at);
    list.end = at + 1;
    at = clause.skip(", | /", list.end);
    if (clause[at].is("or and") && !is_between_separators(clause, at)) ++at;
    if (at == list.end && !is_spaced) break;
  }
  return list;
}

/// Blanks the list's items, and returns the safe ones.
std::vector<Term> take_items(Terms& clause, const List& list) {
  std::vector<Term> items;
  for (const std::size_t at : list.items) {
    if (is_safe(clause[at].text)) items.push_back(clause[at]);
    clause.all[at] = mark_term("_");
  }
  return items;
}

// Choices

bool announces_choices(const Terms& clause, std::size_t at) {
  if (clause[at].is("of")) return clause[at - 1].is("one any none");
  if (clause[at].is("in")) return clause[at - 1].is("not be");
  if (clause[at].is("allowed permitted supported valid known accepted")) return !clause[at - 1].is("not a");
  return clause[at].is(
      "expected expecting expects be either options choices values enum oneof available possible mean meant use try "
      "choose equal");
}

bool lists_choices(const Terms& clause, std::size_t cue, const List& list) {
  const std::size_t first = list.items[0];
  const bool is_next = clause.skip(": = [ ( { are is to from be the following value", cue + 1) == first;
  const bool is_set_off = clause[first - 1].is(": [ ( { are");
  const bool is_loose = clause[cue].is("be expected expecting expects use try equal");
  const bool are_types = std::ranges::all_of(
      list.items, [&](std::size_t at) { return type_named(clause[at].text) != nullptr || clause[at].is("null"); });
  if (are_types && is_loose && (list.items.size() == 1 || clause[first].is_bare())) return false;
  if (list.items.size() == 1) {
    if (clause[first].is_quoted()) return is_next || (is_set_off && !is_loose);
    return clause[first].is("true false") ? is_next : (clause[cue].is("mean meant of") && is_next);
  }
  if (clause[first].is_quoted()) return true;
  // "must be positive and even" describes, and "must be in range [1, 9]" has bounds.
  return (is_next || is_set_off) && !(is_loose && clause[list.end - 2].is("and")) && !clause.has("range between");
}

void take_choices(Terms& clause, Demand& demand) {
  std::size_t cue = clause.size();
  const auto forbids = [&] { return clause[cue].is("be") && clause[cue - 1].is("not cannot never"); };
  for (std::size_t at = 0; at < clause.size(); ++at) {
    const List list = cue < at ? list_at(clause, at) : List{};
    const bool is_cue = announces_choices(clause, at);
    if (list.items.size() > (is_cue ? 1U : 0U) && lists_choices(clause, cue, list)) {
      const std::vector<Term> items = take_items(clause, list);
      if (!forbids()) demand.choices = items;
      demand.is_suggestion = clause[cue].is("mean meant");
      return;
    }
    // In "must not be one of", the verb decides.
    if (is_cue && !forbids()) cue = at;
  }
}

// Members

bool is_name_at(const Terms& clause, std::size_t at) {
  if (clause[at].is_quoted()) return !clause[at - 1].is("type");
  const Type* type = type_named(clause[at].text);
  return !clause[at].is(member_nouns) && !clause[at].is("value input data body required error") &&
         (type == nullptr || (type->kind == json::Kind::string && type->is_narrow));
}

/// The names after a cue, as in "missing required fields: a, b".
List names_after(const Terms& clause, std::size_t cue) {
  const auto is_filler = [&](std::size_t at) {
    if (clause[at].is("allowed")) return clause[at - 1].is("not");
    if (clause[at].is("for")) return clause[at - 1].is("value");
    // Any word may stand before a quotation or a noun: "unknown variant `x`", "missing positional argument: x".
    const bool is_adjective = clause[at + 1].is_quoted() ||
                              (clause[at + 1].is(member_nouns) && at + 2 < clause.size()) ||
                              (clause[at + 1].is("[") && !clause[at + 1].is_attached);
    return clause[at].is(member_nouns) || clause[at].is(": [ ( ) { s a an the required value object are not") ||
           (clause[at].is("in") && clause[at + 1].is("object")) || is_number(clause[at].word) ||
           (is_adjective && clause[at].is_bare() && !clause[at].is("of in at when if with by"));
  };
  std::size_t first = cue + 1;
  while (is_filler(first)) ++first;
  List list = list_at(clause, first);
  std::erase_if(list.items, [&](std::size_t item) { return !is_name_at(clause, item); });
  return list;
}

/// The names before a cue, as in "'a' and 'b' are required properties". Of alternatives, only the last.
List names_before(const Terms& clause, std::size_t cue) {
  std::size_t at = cue - 1;
  while (clause[at].is("is are was a be must should not") || (clause[at].is(member_nouns) && at > 0)) --at;
  List list;
  // A path is left for the place.
  for (; is_item(clause, at) && is_name_at(clause, at) && is_safe(clause[at].text) && !clause[at - 1].is("->");
       at -= 2) {
    list.items.insert(list.items.begin(), at);
    if (!clause[at - 1].is(", and") || !clause.has("are")) break;
  }
  return list;
}

bool says_unknown(const Terms& clause, std::size_t at) {
  if (clause[at].is("allowed permitted exist recognized recognised")) return clause[at - 1].is("not");
  return clause[at].is("unknown unrecognized unrecognised unexpected unsupported extra additional unevaluated");
}

void take_unknown(Terms& clause, const Surroundings& around, Demand& demand) {
  const std::size_t cue = find_cue(clause, says_unknown);
  if (cue == clause.size()) return;
  const bool has_noun = clause[cue + 1].is(member_nouns);
  const List names = clause[cue - 1].is("not") ? names_before(clause, cue) : names_after(clause, cue);
  for (const std::size_t at : names.items) {
    const std::string name = clause[at].text;
    // In "unknown option 'x'", that may be a value, and in "unknown kind" it is the value that is unknown.
    if (around.is_changed_text(name) && name != around.name_of(around.changed())) return;
    if (!around.member_named(name) || (at == cue + 1 && !has_noun)) continue;
    demand.unknown.push_back(name);
    clause.all[at] = mark_term("_");
  }
  demand.has_unknown = has_noun || !demand.unknown.empty();
}

bool says_missing(const Terms& clause, std::size_t at) {
  if (clause[at].is("present provided specified set given defined found"))
    return clause[at - 1].is("be not") && !clause[at - 2].is("not cannot");
  if (clause[at].is("have contain include specify provide"))
    return clause[at - 1].is("must should") && (clause[at + 1].is(member_nouns) || clause[at + 1].is_quoted());
  return clause[at].is(
             "missing required requires require mandatory needs need lacks without absent dependency keyerror") &&
         !clause[at - 1].is("not") && !clause[at + 1].is("must should is");
}

void take_missing(Terms& clause, Demand& demand) {
  const std::size_t cue = find_cue(clause, says_missing);
  if (cue == clause.size()) return;
  const bool is_verb = clause[cue].is("requires require needs need lacks without have contain include specify provide");
  List names = names_after(clause, cue);
  if (names.items.empty() && !is_verb) names = names_before(clause, cue);
  std::erase_if(names.items, [&](std::size_t at) { return !is_safe(clause[at].text) || is_number(clause[at].text); });
  for (const Term& name : take_items(clause, names)) demand.missing.push_back(name.text);
  // A verb without a name asks for something else: "needs at least 3 elements".
  demand.has_missing = !is_verb || !demand.missing.empty();
}

// Types

const Type* type_at(const Terms& clause, std::size_t at) {
  if (clause[at].is("[") && clause[at + 1].is("]") && clause[at + 2].is_attached) return type_named("array");
  // These tell what is spoken of: "struct field", "list must be".
  if (!clause[at].is_text() || clause[at + 1].is("field must should") || clause[at - 1].is("in")) return nullptr;
  return type_named(clause[at].text);
}

/// A type of the program's own, such as `main.Buyer`, is most often an object.
bool names_class(const Terms& clause, std::size_t at) {
  const std::string& name = clause[at].text;
  return among(clause[at - 2].word + "-" + clause[at - 1].word, "of-type instance-of") && name != lower_case(name);
}

void read_types(const Terms& clause, Demand& demand) {
  if (!clause.has(
          "must should expected expecting expects not cannot invalid type format requires required needs want takes"))
    return;
  for (std::size_t at = 0; at < clause.size(); ++at) {
    const Type* type = type_at(clause, at);
    if (type == nullptr && demand.choices.empty() && names_class(clause, at)) type = type_named("object");
    if (type == nullptr) continue;
    WantedType wanted{type};
    const std::size_t inner = clause.skip("of ] [ <", at + 1);
    if (inner > at + 1 && type->kind == json::Kind::array) wanted.element = type_at(clause, inner);
    if (wanted.element != nullptr) at = inner;
    demand.types.push_back(wanted);
  }
}

// Bounds

constexpr std::string_view length_words =
    "character characters char chars bytes letters item items element elements entries length long short longer "
    "shorter";

struct ImpliedBound {
  std::string_view words;
  std::string_view number;
  bool is_length;
};

constexpr std::array implied_bounds{ImpliedBound{"positive nonzero non-zero", "1", false},
                                    ImpliedBound{"negative non-negative nonnegative", "0", false},
                                    ImpliedBound{"empty blank non-empty nonempty long many", "1", true},
                                    ImpliedBound{"short few", "8", true}};

bool is_bound_at(const Terms& clause, std::size_t at) {
  const auto is_range = [&](std::size_t from) {
    return is_number(clause[from].word) && is_number(clause[clause.skip("to .. = - and ,", from + 1)].word) &&
           (clause[from + 1].is("to .. -") || clause.has("between range"));
  };
  std::size_t cue = at - 1;
  while (clause[cue].is(": = ( [ of is to or value allowed size")) --cue;
  return is_range(at) || is_range(at - 2) || is_range(at - 3) || clause[at + 1].is(length_words) ||
         clause[at + 1].is("< <=") || (clause[at + 1].is("or") && clause[at + 2].is("more less fewer greater")) ||
         clause[cue].is(
             "least most than equal min max minimum maximum limit exceed exceeds above below under over up exactly "
             "length items be expected multiple < <= > >=");
}

bool is_exclusive_at(const Terms& clause, std::size_t at) {
  const Terms before = clause.slice(at - std::min<std::size_t>(at, 5), at);
  // "is greater than 9" tells the fault, and "not more than 9" allows 9.
  const bool is_demanded = before.has("be have expected must should") || clause.has("ensure");
  return before.has("exclusive") || clause[at + 1].is("<") || clause[at - 1].is("< >") ||
         (clause[at - 1].is("than above below") && is_demanded && !before.has("not no cannot"));
}

void read_bounds(const Terms& clause, Demand& demand) {
  const bool is_length = clause.has(length_words);
  for (std::size_t at = 0; at < clause.size(); ++at) {
    if (is_number(clause[at].word) && is_bound_at(clause, at))
      demand.bounds.push_back({clause[at].text, is_exclusive_at(clause, at), is_length});
  }
  if (!clause.has("must should cannot is too expected")) return;
  for (const ImpliedBound& row : implied_bounds) {
    if (clause.has(row.words)) demand.bounds.push_back({std::string(row.number), false, row.is_length, true});
  }
}

bool is_syntax_error(const Terms& clause) {
  const std::size_t unexpected = clause.find("unexpected");
  return clause.has("syntax syntaxerror eof delimiter looking enclosed") ||
         clause[unexpected + 1].is("token character end");
}

}  // namespace

void Demand::add(const Demand& other) {
  const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  append(choices, other.choices);
  append(types, other.types);
  append(bounds, other.bounds);
  for (const std::string& name : other.missing) add_once(missing, name);
  for (const std::string& name : other.unknown) add_once(unknown, name);
  is_suggestion |= other.is_suggestion;
  has_missing |= other.has_missing;
  has_unknown |= other.has_unknown;
}

Demand take_demand(Terms& clause, const Surroundings& around) {
  Demand demand;
  if (is_syntax_error(clause)) return demand;
  take_unknown(clause, around, demand);
  take_missing(clause, demand);
  // In "one of 'a' or 'b' is required", the list is of names.
  if (demand.missing.empty() || clause.find("of") > clause.find("_")) take_choices(clause, demand);
  read_types(clause, demand);
  read_bounds(clause, demand);
  return demand;
}

}  // namespace jostle::learn::refusals

#include "schema/make/strings.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/utf8.hpp"
#include "json/string.hpp"
#include "mutate/formats/paths.hpp"
#include "mutate/formats/scan.hpp"
#include "schema/make/safety.hpp"

namespace jostle::schema::make {
namespace {

constexpr std::uint64_t max_string_length = 1U << 20;
constexpr std::uint64_t longest_filler = 24;

/// For a pattern that describes something common. All are safe where they fit.
// clang-format off
constexpr auto common_outlines = std::to_array<std::string_view>({
  "%w", "%W", "%w-%w", "%w_%w", "https://example.com/%w", "http://example.com/%w", "https://example.com/",
  "https://example.com/%w/%w.git", "https://example.com/%w.json", "wss://example.com/%w", "%w.example.com",
  "%g@example.com", "%g@example.org", "192.0.2.%b",
  "192.0.2.0/24", "192.0.2.%b:8080", "example.com:8080", "2001:db8::%1", "%9.%9.%9",
  "202%9-%M-%D", "202%9-%M-%DT%H:%S:%SZ", "jostle-absent", "jostle-absent/%w.json", "./jostle-absent", "/jostle-absent",
  "%1%9", "%W %w", "a.test", "a@a.test", "http://a.test", "a string",
});
// clang-format on

std::string expanded(std::string_view outline, Random& random) {
  std::string text;
  expand_outline(outline, random, text);
  return text;
}

std::string_view first_outline(const Slot& slot, const Shape& shape) {
  return shape.formats.empty() ? slot.theme->outline : shape.formats.front()->outline;
}

bool keeps_to_rules(const Schema& schema, const Slot& slot, const Shape& shape, std::string_view text) {
  const auto matches = [&](const Pattern* pattern) { return pattern->search(text).value_or(false); };
  return shape.rules.size.contains(length_of(text)) && std::ranges::all_of(shape.patterns, matches) &&
         (!shape.rules.has_exclusions || meets(schema, slot.terms, json::quote(text)));
}

bool is_in_formats(const Shape& shape, std::string_view text) {
  return std::ranges::all_of(
      shape.formats, [&](const StringFormat* format) { return check_format(format->name, text) == Validity::valid; });
}

/// Aims at the length. With several patterns, it tries each alone and all in a row. What is missing of `least` goes
/// between two of them or at an end, where a pattern without an anchor leaves room.
std::string sample_for(const Shape& shape, Random& random, SampleOptions options, std::uint64_t least) {
  const std::size_t count = shape.samplers.size();
  const std::size_t first = random.below(count);
  const std::size_t parts = count > 1 && random.below(2) == 0 ? count : 1;
  const std::size_t padded_part = random.below(parts + 1);
  options.length /= parts;
  std::string text;
  std::size_t gap = 0;
  for (std::size_t part = 0; part < parts; ++part) {
    text += shape.samplers[(first + part) % count]->sample(random, options);
    if (part < padded_part) gap = text.size();
  }
  return text.insert(gap, least - std::min(least, length_of(text)), 'a');
}

std::uint64_t ordinary_length(const Shape& shape, Random& random) {
  return std::clamp(shape.samplers.front()->lengths().least + random.below(12), shape.rules.size.least,
                    shape.rules.size.most);
}

class StringSearch {
 public:
  StringSearch(const Schema& schema, Slot& slot, Shape& shape, Effort& effort)
      : schema_(schema), slot_(slot), shape_(shape), effort_(effort) {}

  void run() {
    const Range size = shape_.rules.size;
    offer_outline(first_outline(slot_, shape_));
    for (const StringFormat* format : shape_.formats) {
      for (const std::string& text : values_in_format(*format)) offer(text);
    }
    if (is_empty() && shape_.patterns.empty()) offer_length(std::clamp<std::uint64_t>(6, size.least, size.most));
    for (const std::string_view outline : common_outlines) {
      if (is_empty()) offer_outline(outline);
    }
    if (is_empty() && !shape_.patterns.empty()) offer_samples();
    const bool has_loose_format = !shape_.formats.empty() && shape_.formats.front()->grammar.empty();
    if (!has_loose_format) offer_boundaries();
    shape_.has_no_safe_value = is_empty();
    if (is_empty() && !spelled_out_.empty()) add(spelled_out_);
    if (is_empty() && last_resort_) {
      shape_.tier = Tier::last_resort;
      add(*last_resort_);
    }
  }

 private:
  bool is_empty() const { return shape_.values.empty(); }
  std::string_view role() const { return role_for(slot_, shape_); }

  void add(std::string_view text) {
    std::string value = json::quote(text);
    if (!includes(shape_.values, value)) shape_.values.push_back(std::move(value));
  }

  bool offer(const std::string& text) {
    effort_.spend(100 + text.size() + 1000 * shape_.patterns.size());
    if (!keeps_to_rules(schema_, slot_, shape_, text) || !is_in_formats(shape_, text)) return false;
    if (is_safe(role(), text)) {
      add(text);
      return true;
    }
    slot_.has_unsafe_values = true;
    if (spelled_out_.empty() && is_spelled_out_or_random(text, shape_.patterns)) spelled_out_ = text;
    if (!last_resort_ && is_forced_by_patterns(role(), text, shape_.patterns)) last_resort_ = text;
    return false;
  }

  void offer_outline(std::string_view outline) {
    if (!outline.empty() && offer(expanded(outline, random_))) shape_.outline = outline;
  }

  void offer_length(std::uint64_t length) {
    for (const std::string& text : strings_of_length(slot_, shape_, length)) {
      if (offer(text)) return;
    }
  }

  bool offer_sample(const SampleOptions& options) {
    return effort_.is_used_up() || offer(sample_for(shape_, random_, options, shape_.rules.size.least));
  }

  /// Letters and digits look best. A filler makes a safe host or path, or a format. Marks satisfy a lookahead.
  void offer_samples() {
    for (int tries = 0; tries < 12; ++tries) {
      if (offer_sample({.length = ordinary_length(shape_, random_)})) return;
    }
    const std::string own = expanded(first_outline(slot_, shape_), random_);
    const auto fillers =
        std::to_array<std::string_view>({"example.com/page", mutate::formats::absent_name, "invalid/", own});
    const std::uint64_t least = shape_.samplers.front()->lengths().least;
    for (const std::string_view filler : fillers) {
      for (std::uint64_t tries = 0; tries < 4 * longest_filler; ++tries) {
        if (offer_sample({.length = least + tries / 4, .filler = filler})) return;
      }
    }
    for (int tries = 0; tries < 100; ++tries) {
      if (offer_sample({.length = ordinary_length(shape_, random_), .is_plain = false})) return;
    }
  }

  void offer_boundaries() {
    Range size = shape_.rules.size;
    for (const PatternStrings* sampler : shape_.samplers) size.least = std::max(size.least, sampler->lengths().least);
    if (size.least > max_string_length) return;
    offer_length(size.least);
    if (size.most == unlimited && !shape_.samplers.empty()) size.most = shape_.samplers.front()->lengths().most;
    if (size.most > size.least && size.most <= max_boundary_bytes) offer_length(size.most);
    if (!shape_.formats.empty() || !role().empty() || is_empty()) return;
    if (size.least == 0) offer("a");
    // A length counts characters, and programs often count bytes.
    std::string wide;
    const std::uint64_t length = size.most <= 1000 ? size.most : std::max<std::uint64_t>(size.least, 4);
    for (std::uint64_t count = 0; count < length; ++count) append_utf8(wide, count == 0 ? U'\u00e9' : U'a');
    offer(wide);
  }

  const Schema& schema_;
  Slot& slot_;
  Shape& shape_;
  Effort& effort_;
  Random random_{shape_.rules.nodes.empty() ? 0 : shape_.rules.nodes.front()};
  std::string spelled_out_;
  std::optional<std::string> last_resort_;
};

/// Longer by letters where they do no harm: in the first label of a host, the name of a mailbox, or at the end.
std::string stretched(std::string text, std::uint64_t length) {
  const bool is_host = text.ends_with(".com") || text.ends_with(".test");
  if (text.size() < length) text.insert(is_host ? 0 : text.size(), length - text.size(), 'a');
  return text;
}

/// Returns whether it has appended a string.
bool append_outline(const Schema& schema, const Slot& slot, const Shape& shape, Random& random, bool is_wide,
                    std::string& out) {
  if (shape.outline.empty() || (is_wide && (shape.takes_any_words || !shape.samplers.empty()))) return false;
  const std::size_t start = out.size();
  out += '"';
  expand_outline(shape.outline, random, out);
  if (is_wide && shape.formats.empty() && slot.theme->role != "host" && slot.theme->role != "port")
    expand_outline("%x%x", random, out);
  const std::string_view text = std::string_view(out).substr(start + 1);
  const bool is_own = shape.formats.size() == 1 && shape.outline == shape.formats.front()->outline;
  const bool fits = keeps_to_rules(schema, slot, shape, text) && (is_own || is_in_formats(shape, text));
  out += '"';
  if (!fits) out.resize(start);
  return fits;
}

void append_any_words(Range size, Random& random, bool is_wide, std::string& out) {
  const std::uint64_t length = std::clamp(4 + random.below(20), size.least, size.most);
  out += '"';
  append_words(length, random, out);
  for (std::uint64_t back = 1; is_wide && back <= std::min<std::uint64_t>(length, 6); ++back) {
    out[out.size() - back] = static_cast<char>('a' + random.below(26));
  }
  out += '"';
}

}  // namespace

std::uint64_t length_of(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string_view role_for(const Slot& slot, const Shape& shape) {
  const auto is_definite = [](const StringFormat* format) {
    return !format->grammar.empty() && !format->row.empty() && !format->name.ends_with("-reference");
  };
  if (std::ranges::any_of(shape.formats, is_definite)) {
    return shape.formats.front()->row == "hostname" ? "host" : "";
  }
  // If a host fits a pattern, then so may a real one that does not look like it.
  const bool takes_hosts = !shape.patterns.empty() && mutate::formats::has(shape.outline, "example.");
  return slot.theme->role.empty() && takes_hosts ? "host" : slot.theme->role;
}

std::vector<std::string> strings_of_length(const Slot& slot, const Shape& shape, std::uint64_t length) {
  if (length > max_string_length) return {};
  const std::string_view role = role_for(slot, shape);
  Random random(length);
  std::vector<std::string> texts;
  if (!shape.formats.empty() || !role.empty())
    texts.push_back(stretched(expanded(first_outline(slot, shape), random), length));
  if (!role.empty())
    texts.push_back(stretched(role == "host" ? "a.test" : std::string(mutate::formats::absent_name), length));
  for (int tries = 0; tries < 6 && !shape.samplers.empty(); ++tries) {
    texts.push_back(sample_for(shape, random, {.length = length, .is_plain = tries < 3 || !role.empty()}, length));
  }
  append_words(length, random, texts.emplace_back());
  texts.emplace_back(length, 'a');
  texts.emplace_back(length, '_');
  std::erase_if(texts, [&](const std::string& text) { return length_of(text) != length || !is_safe(role, text); });
  return texts;
}

void find_strings(Graph& graph, Slot& slot, Shape& shape, Effort& effort) {
  if (shape.rules.size.least > max_string_length) {
    slot.is_too_large = true;
    return;
  }
  for (const NodeId id : shape.rules.nodes) {
    const Node& node = graph.schema[id];
    if (const StringFormat* format = string_format(node.format.empty() ? node.content_encoding : node.format)) {
      shape.formats.push_back(format);
    }
    if (node.pattern == nullptr) continue;
    shape.patterns.push_back(node.pattern);
    shape.samplers.push_back(&graph.sampler_for(*node.pattern));
  }
  const auto is_too_long = [](const PatternStrings* sampler) { return sampler->lengths().least > max_string_length; };
  if (std::ranges::any_of(shape.samplers, is_too_long)) return;
  shape.takes_any_words =
      shape.patterns.empty() && shape.formats.empty() && !shape.rules.has_exclusions && slot.theme->role.empty();
  StringSearch(graph.schema, slot, shape, effort).run();
}

void append_random_string(const Schema& schema, const Slot& slot, const Shape& shape, Random& random, bool is_wide,
                          std::string& out) {
  if (append_outline(schema, slot, shape, random, is_wide, out)) return;
  if (shape.takes_any_words) return append_any_words(shape.rules.size, random, is_wide, out);
  if (!shape.samplers.empty() && shape.tier == Tier::usual) {
    const std::string sample = sample_for(shape, random, {ordinary_length(shape, random)}, shape.rules.size.least);
    const bool may_be_used = is_safe(role_for(slot, shape), sample) ||
                             (shape.has_no_safe_value && is_spelled_out_or_random(sample, shape.patterns));
    if (may_be_used && keeps_to_rules(schema, slot, shape, sample) && is_in_formats(shape, sample)) {
      out += json::quote(sample);
      return;
    }
  }
  out += shape.values[is_wide ? random.below(shape.values.size()) : 0];
}

}  // namespace jostle::schema::make

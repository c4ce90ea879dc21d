#include "schema/make/pattern_strings.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/utf8.hpp"
#include "jostle/error.hpp"
#include "json/string.hpp"
#include "mutate/formats/scan.hpp"

namespace jostle::schema::make {
namespace {

namespace scan = mutate::formats;
using Part = PatternStrings::Part;

constexpr std::uint64_t max_sample_length = 1U << 20;
constexpr std::size_t max_alphabets = 10'000;

/// One or two of each common script and category, for classes that hold nothing printable of ASCII.
constexpr std::u32string_view other_characters =
    U"\t\n\r\u00e9\u00c9\u00df\u03b1\u03a9\u0436\u0416\u05d0\u0627\u0663\u0915\u0e01\u3042\u30a2\u4e2d\ud55c"
    U"\u0301\u20ac\u00a0\u2014\u00ab\u00bd\u2167\U0001f600";

std::uint64_t product_or_unlimited(std::uint64_t left, std::uint64_t right) {
  return right != 0 && left > unlimited / right ? unlimited : left * right;
}

/// The characters beyond printable ASCII that a class spells out, such as the ends of its ranges.
std::u32string characters_named_in(std::string_view source) {
  std::u32string named;
  while (!source.empty()) {
    const Character first = decode_utf8(source);
    std::uint32_t code = first.code;
    if (source.size() > 3 && (source.starts_with("\\u") || source.starts_with("\\x"))) {
      const bool has_braces = source[2] == '{';
      const std::size_t width = source[1] == 'x' ? 2 : 4;
      const std::string_view digits = has_braces ? source.substr(3) : source.substr(2, width);
      std::from_chars(&digits.front(), &digits.front() + digits.size(), code, 16);
      if (scan::has_shape(source.substr(0, 12), "\\uffff\\uffff")) code = json::decode_escape(source).code;
    }
    if (code > '~' && code <= 0x10FFFF && !json::is_surrogate(code)) named += static_cast<char32_t>(code);
    source.remove_prefix(std::max(first.size, 1U));
  }
  return named;
}

/// Asks the matcher, so that the two cannot disagree on what a class holds.
Alphabet alphabet_of(std::string_view source) try {
  const Pattern pattern(formatted("^{}$", source));
  Alphabet alphabet;
  const auto offer = [&](char32_t code) {
    std::string text;
    append_utf8(text, code);
    if (!pattern.search(text).value_or(false)) return;
    alphabet.all += code;
    if (scan::is_alphanumeric(text.front())) alphabet.plain += code;
  };
  for (char32_t code = ' '; code <= '~'; ++code) offer(code);
  if (alphabet.all.empty()) std::ranges::for_each(characters_named_in(source).append(other_characters), offer);
  for (char32_t code = 0; code < ' ' && alphabet.all.empty(); ++code) offer(code);
  if (alphabet.plain.empty()) alphabet.plain = alphabet.all;
  return alphabet;
} catch (const Error&) {
  return {};  // The matcher takes some syntax of its own, which has been cut apart here.
}

class PatternReader {
 public:
  PatternReader(std::string_view pattern, Alphabets& alphabets, std::vector<Part>& parts)
      : rest_(pattern), alphabets_(alphabets), parts_(parts) {}

  /// The matcher has refused a pattern that nests too deep for this.
  std::size_t alternatives(std::size_t group) {
    Part part{.kind = Part::Kind::alternatives, .lengths = {unlimited, 0}, .group = group};
    do {
      part.inner.push_back(sequence());
      const Range lengths = parts_[part.inner.back()].lengths;
      part.lengths = {std::min(part.lengths.least, lengths.least), std::max(part.lengths.most, lengths.most)};
    } while (skip("|"));
    return add(std::move(part));
  }

 private:
  bool skip(std::string_view text) { return rest_.starts_with(text) && !scan::take(rest_, text.size()).empty(); }

  std::string_view take_through(char last) {
    const std::string_view taken = scan::take(rest_, rest_.find(last));
    scan::take(rest_, 1);
    return taken;
  }

  std::size_t add(Part part) {
    parts_.push_back(std::move(part));
    return parts_.size() - 1;
  }

  std::size_t sequence() {
    Part part;
    while (!rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
      part.inner.push_back(repeated(atom()));
      const Range more = parts_[part.inner.back()].lengths;
      part.lengths = {std::min(part.lengths.least + more.least, unlimited),
                      std::min(part.lengths.most + more.most, unlimited)};
    }
    return add(std::move(part));
  }

  std::optional<Range> quantifier() {
    if (skip("*")) return Range{};
    if (skip("+")) return Range{1};
    if (skip("?")) return Range{0, 1};
    std::string_view rest = rest_;
    if (scan::take(rest, 1) != "{") return std::nullopt;
    const auto least = scan::number_in(scan::take_while(rest, is_digit));
    const bool has_comma = !scan::take_shape(rest, ",").empty();
    const auto most = has_comma ? scan::number_in(scan::take_while(rest, is_digit)) : least;
    if (!least || scan::take(rest, 1) != "}") return std::nullopt;
    rest_ = rest;
    return Range{static_cast<std::uint64_t>(*least), most ? static_cast<std::uint64_t>(*most) : unlimited};
  }

  std::size_t repeated(std::size_t inner) {
    const std::optional<Range> count = quantifier();
    if (!count) return inner;
    skip("?");
    const Range each = parts_[inner].lengths;
    const Range lengths{product_or_unlimited(each.least, count->least), product_or_unlimited(each.most, count->most)};
    return add({.kind = Part::Kind::repeat, .lengths = lengths, .inner = {inner}, .count = *count});
  }

  std::size_t atom() {
    if (skip("^") || skip("$") || skip("\\b") || skip("\\B")) return add({});
    if (skip("(")) return group();
    if (skip("\\k<")) {
      const auto name = std::ranges::find(group_names_, take_through('>'));
      return reference(static_cast<std::size_t>(name - group_names_.begin()) + 1);
    }
    if (scan::has_shape(rest_.substr(0, 2), "\\9") && rest_[1] != '0') {
      skip("\\");
      return reference(static_cast<std::size_t>(scan::number_in(scan::take_while(rest_, is_digit)).value_or(0)));
    }
    const std::string_view source = scan::take(rest_, character_size());
    // A single dot is nearly always meant as one.
    const bool is_dot = source == "." && (rest_.empty() || !scan::has("*+?{", rest_.front()));
    return character(is_dot ? "\\." : source);
  }

  std::size_t reference(std::size_t group) { return add({.kind = Part::Kind::reference, .group = group}); }

  std::size_t group() {
    const bool is_lookaround = skip("?=") || skip("?!") || skip("?<=") || skip("?<!");
    std::size_t number = 0;
    if (!is_lookaround && (rest_.starts_with("?<") || !rest_.starts_with('?'))) {
      group_names_.push_back(skip("?<") ? take_through('>') : "");
      number = group_names_.size();
    } else if (!is_lookaround) {
      scan::take(rest_, rest_.find_first_of(":)"));
      skip(":");
    }
    const std::size_t inner = alternatives(number);
    skip(")");
    return is_lookaround ? add({}) : inner;
  }

  /// Of the class, the escape or the literal that comes next.
  std::size_t character_size() const {
    if (rest_.front() == '[') {
      std::size_t at = 1;
      while (at < rest_.size() && rest_[at] != ']') at += rest_[at] == '\\' ? 2U : 1U;
      return at + 1;
    }
    if (rest_.front() != '\\' || rest_.size() < 2) return std::max(decode_utf8(rest_).size, 1U);
    if (scan::has("pPu", rest_[1]) && rest_.substr(2).starts_with('{'))
      return std::min(rest_.find('}'), rest_.size()) + 1;
    if (scan::has_shape(rest_.substr(0, 6), "\\uffff")) return json::decode_escape(rest_).size;
    if (rest_[1] == 'x') return 4;
    return rest_[1] == 'c' ? 3 : 1 + decode_utf8(rest_.substr(1)).size;
  }

  std::size_t character(std::string_view source) {
    const auto [known, is_new] = alphabets_.try_emplace(std::string(source));
    Alphabet& alphabet = known->second;
    if (is_new && !scan::has("[\\.", source.front())) {
      alphabet.all = alphabet.plain = std::u32string(1, decode_utf8(source).code);
    } else if (is_new && alphabets_.size() < max_alphabets) {
      alphabet = alphabet_of(source);
    }
    const Range lengths = alphabet.all.empty() ? Range{unlimited, unlimited} : Range{1, 1};
    return add({.kind = Part::Kind::character, .lengths = lengths, .alphabet = &alphabet});
  }

  std::string_view rest_;
  Alphabets& alphabets_;
  std::vector<Part>& parts_;
  std::vector<std::string_view> group_names_;
};

class Sampler {
 public:
  Sampler(const std::vector<Part>& parts, Random& random, const SampleOptions& options)
      : parts_(parts), random_(random), options_(options) {}

  std::string run() {
    write(parts_.back(), options_.length);
    return std::move(out_);
  }

 private:
  /// Returns how many characters it wrote.
  std::uint64_t write(const Part& part, std::uint64_t length) {
    if (part.lengths.least > max_sample_length || ++steps_ > 8 * max_sample_length) return 0;
    length = std::clamp(length, part.lengths.least, part.lengths.most);
    switch (part.kind) {
      case Part::Kind::character: return write_character(*part.alphabet);
      case Part::Kind::sequence: return write_sequence(part, length);
      case Part::Kind::alternatives: return write_alternative(part, length);
      case Part::Kind::repeat: return write_repeat(part, length);
      default: break;
    }
    if (out_.size() < max_sample_length) out_ += captures_[part.group];
    return 0;
  }

  std::uint64_t write_character(const Alphabet& alphabet) {
    const std::u32string& letters = options_.is_plain ? alphabet.plain : alphabet.all;
    char32_t code = letters[letters.size() > 1 ? random_.below(letters.size()) : 0];
    if (!options_.filler.empty()) code = follow_filler(alphabet.all, code);
    append_utf8(out_, code);
    return 1;
  }

  /// A literal takes its place in the filler, and a class passes over a mark that it lacks.
  char32_t follow_filler(const std::u32string& allowed, char32_t otherwise) {
    const bool is_class = allowed.size() > 2;
    for (std::size_t skipped = 0; skipped < (is_class ? 2U : 1U); ++skipped) {
      const char next = options_.filler[(filled_ + skipped) % options_.filler.size()];
      const char32_t wanted = static_cast<unsigned char>(next);
      if (!includes(allowed, wanted) || (!is_class && is_letter(next))) continue;
      filled_ += skipped + 1;
      return wanted;
    }
    return otherwise;
  }

  /// A filler must often go whole into one part.
  std::uint64_t share_of(std::uint64_t most) {
    if (!options_.filler.empty() && random_.below(4) > 0) return most - std::min(most, random_.below(2));
    return random_.below(most + 1);
  }

  /// Shares the length out among the parts, and leaves no more than the later ones can take.
  std::uint64_t write_sequence(const Part& part, std::uint64_t length) {
    const auto slack = [&](std::size_t id) {
      return std::min(parts_[id].lengths.most - parts_[id].lengths.least, length);
    };
    std::uint64_t later = 0;
    for (const std::size_t id : part.inner) later += slack(id);
    std::uint64_t extra = length - part.lengths.least;
    std::uint64_t written = 0;
    for (const std::size_t id : part.inner) {
      later -= slack(id);
      const std::uint64_t most = std::min(extra, slack(id));
      const std::uint64_t least = std::min(most, extra - std::min(extra, later));
      const std::uint64_t share = most > least ? least + share_of(most - least) : most;
      const std::uint64_t size = write(parts_[id], parts_[id].lengths.least + share);
      extra -= std::min(extra, size - std::min(size, parts_[id].lengths.least));
      written += size;
    }
    return written;
  }

  std::uint64_t write_alternative(const Part& part, std::uint64_t length) {
    const auto distance = [&](std::size_t id) {
      const Range lengths = parts_[id].lengths;
      return lengths.least > length ? lengths.least - length : length - std::min(length, lengths.most);
    };
    std::size_t best = part.inner.front();
    for (std::size_t step = 0, start = random_.below(part.inner.size()); step < part.inner.size(); ++step) {
      const std::size_t id = part.inner[(start + step) % part.inner.size()];
      if (step == 0 || distance(id) < distance(best)) best = id;
    }
    const std::size_t begin = out_.size();
    const std::uint64_t written = write(parts_[best], length);
    if (part.group > 0) captures_[part.group] = out_.substr(begin);
    return written;
  }

  std::uint64_t write_repeat(const Part& part, std::uint64_t length) {
    const Part& inner = parts_[part.inner.front()];
    if (length == 0 || inner.lengths.most == 0) return 0;
    const std::uint64_t most = std::clamp(length / std::max<std::uint64_t>(inner.lengths.least, 1), part.count.least,
                                          std::max(part.count.least, part.count.most));
    const std::uint64_t least = std::clamp(1 + (length - 1) / inner.lengths.most, part.count.least, most);
    std::uint64_t written = 0;
    for (auto left = std::min(least + random_.below(1 + (most - least) / 3), max_sample_length); left > 0; --left) {
      written += write(inner, (length - std::min(length, written)) / left);
    }
    return written;
  }

  const std::vector<Part>& parts_;
  Random& random_;
  const SampleOptions& options_;
  std::string out_;
  std::map<std::size_t, std::string> captures_;
  std::size_t filled_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace

PatternStrings::PatternStrings(std::string_view pattern, Alphabets& alphabets) {
  PatternReader(pattern, alphabets, parts_).alternatives(0);
}

std::string PatternStrings::sample(Random& random, const SampleOptions& options) const {
  return Sampler(parts_, random, options).run();
}

}  // namespace jostle::schema::make

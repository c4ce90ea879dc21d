#include "json/parse.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <span>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/letters.hpp"
#include "base/utf8.hpp"
#include "json/diagnose.hpp"
#include "json/scan.hpp"
#include "json/string.hpp"

namespace jostle::json {
namespace {

const char* skip_digits(const char* at) {
  while (is_digit(*at)) ++at;
  return at;
}

/// Each step takes the cursor and returns it moved on, or null after a stumble. That keeps it in a register.
class Parser {
 public:
  Parser(const std::string& source, const ParseOptions& options)
      : begin_(source.c_str()), end_(begin_ + source.size()), options_(options) {}

  [[gnu::flatten]] bool run() {
    if (static_cast<std::size_t>(end_ - begin_) > max_document_bytes) return stumble(Stumble::size, begin_) != nullptr;
    // Compact records take about five bytes a token.
    tokens_.reserve(std::min<std::size_t>((offset(end_) / 4) + 8, 1U << 14));
    const char* at = begin_;
    do {
      at = value(at);
      if (at != nullptr) at = separator(at);
    } while (at != nullptr && !open_.empty());
    if (at != nullptr && at != end_) at = stumble(Stumble::end, at);
    return at != nullptr;
  }

  std::vector<Token> take_tokens() { return std::move(tokens_); }
  ParseError error() const { return diagnose({begin_, end_}, offset(stumbled_at_), stumble_, options_); }

 private:
  struct Open {
    TokenId token;
    std::uint32_t first_name;
    char closer;
  };
  /// A member of an object that is still open. Equal names have equal prints.
  struct Name {
    std::uint32_t print;
    TokenId token;
  };

  Offset offset(const char* at) const { return static_cast<Offset>(at - begin_); }
  TokenId next_id() const { return static_cast<TokenId>(tokens_.size()); }

  const char* stumble(Stumble stumble, const char* at) {
    stumble_ = stumble;
    stumbled_at_ = at;
    return nullptr;
  }

  const char* add(Kind kind, const char* from, const char* to) {
    if (to == nullptr) return to;
    if (tokens_.size() == tokens_.capacity()) make_room(offset(to));
    tokens_.push_back({offset(from), offset(to), next_id() + 1, static_cast<std::uint32_t>(kind)});
    return to;
  }

  /// For as many tokens as the text so far suggests, which saves both copying them and room that is never used.
  [[gnu::noinline]] void make_room(Offset read) {
    const std::uint64_t count = tokens_.size();
    const std::uint64_t likely = count * offset(end_) / read;
    tokens_.reserve(std::clamp(likely + (likely / 8), 2 * count, std::max<std::uint64_t>(2 * count, 1U << 22)));
  }

  /// Opens containers until it has read a scalar, or stands at the end of an empty container.
  const char* value(const char* at) {
    while (true) {
      at = skip_spaces(at, end_);
      switch (*at) {
        case '"': return add(Kind::string, at, string(at));
        case 't': return literal(Kind::boolean, at, "true");
        case 'f': return literal(Kind::boolean, at, "false");
        case 'n': return literal(Kind::null, at, "null");
        case '[':
        case '{': break;
        default: return add(Kind::number, at, number(at));
      }
      if (open_.size() == options_.max_depth) return stumble(Stumble::depth, at);
      const bool object = *at == '{';
      open_.push_back({next_id(), static_cast<std::uint32_t>(names_.size()), object ? '}' : ']'});
      at = skip_spaces(add(object ? Kind::object : Kind::array, at, at + 1), end_);
      if (*at == open_.back().closer) return at;
      if (object) at = key(at);
      if (at == nullptr) return nullptr;
    }
  }

  /// Closes containers until it stands before the next value, or after the document.
  const char* separator(const char* at) {
    for (at = skip_spaces(at, end_); !open_.empty(); at = skip_spaces(at + 1, end_)) {
      const Open open = open_.back();
      const bool object = open.closer == '}';
      if (*at == ',') return object ? key(skip_spaces(at + 1, end_)) : at + 1;
      if (*at != open.closer) return stumble(object ? Stumble::object_separator : Stumble::array_separator, at);
      if (object && !options_.allow_ambiguous) {
        const Name* const repeated = find_duplicate(std::span(names_).subspan(open.first_name));
        if (repeated != nullptr) return stumble(Stumble::duplicate, begin_ + tokens_[repeated->token].begin);
      }
      names_.resize(open.first_name);
      tokens_[open.token].end = offset(at + 1);
      tokens_[open.token].next = next_id();
      open_.pop_back();
    }
    return at;
  }

  const char* key(const char* at) {
    if (*at != '"') return stumble(Stumble::key, at);
    escaped_ = false;
    const char* const after = add(Kind::key, at, string(at));
    if (after == nullptr) return nullptr;
    const std::string_view name(at + 1, after - 1);
    names_.push_back({escaped_ ? print_of(unescape(name)) : print_of(name), next_id() - 1});
    at = skip_spaces(after, end_);
    return *at == ':' ? at + 1 : stumble(Stumble::colon, at);
  }

  const char* literal(Kind kind, const char* at, std::string_view word) {
    const bool is_there = end_ - at >= std::ssize(word) && std::memcmp(at, word.data(), word.size()) == 0;
    return is_there ? add(kind, at, at + word.size()) : stumble(Stumble::value, at);
  }

  const char* number(const char* start) {
    const char* const digits = *start == '-' ? start + 1 : start;
    const char* at = skip_digits(digits);
    if (at == start) return stumble(Stumble::value, start);
    bool valid = at != digits && (*digits != '0' || at == digits + 1);
    if (*at == '.') {
      valid = valid && is_digit(at[1]);
      at = skip_digits(at + 1);
    }
    if (*at == 'e' || *at == 'E') {
      at += at[1] == '+' || at[1] == '-' ? 2 : 1;
      valid = valid && is_digit(*at);
      at = skip_digits(at);
    }
    return valid ? at : stumble(Stumble::number, start);
  }

  const char* string(const char* at) {
    at = skip_plain_text(at + 1, end_);
    return *at == '"' ? at + 1 : rest_of_string(at);
  }

  [[gnu::noinline]] const char* rest_of_string(const char* at) {
    while (*at != '"') {
      if (static_cast<unsigned char>(*at) < ' ') return stumble(Stumble::string_byte, at);
      const bool escape = *at == '\\';
      const auto [code, size] = escape ? decode_escape({at, end_}) : decode_utf8({at, end_});
      if (size == 0) return stumble(escape ? Stumble::escape : Stumble::string_byte, at);
      if (is_surrogate(code) && !options_.allow_ambiguous) return stumble(Stumble::surrogate, at);
      escaped_ = escaped_ || escape;
      at = skip_plain_text(at + size, end_);
    }
    return at + 1;
  }

  /// Cheap, and good enough to tell the few names of a small object apart.
  static std::uint32_t print_of(std::string_view name) {
    if (name.empty()) return 0;
    const auto byte = [name](std::size_t i) { return std::uint32_t{static_cast<unsigned char>(name[i])}; };
    return byte(0) | byte(name.size() / 2) << 8 | byte(name.size() - 1) << 16 |
           static_cast<std::uint32_t>(name.size()) << 24;
  }

  std::string_view content(const Name& name) const {
    return {begin_ + tokens_[name.token].begin + 1, begin_ + tokens_[name.token].end - 1};
  }

  bool same(const Name& left, const Name& right) const {
    return left.print == right.print && compare_strings(content(left), content(right)) == 0;
  }

  const Name* find_duplicate(std::span<Name> names) {
    if (names.size() > 16) return find_duplicate_by_hash(names);
    for (std::size_t later = 1; later < names.size(); ++later) {
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        if (same(names[earlier], names[later])) return &names[later];
      }
    }
    return nullptr;
  }

  [[gnu::noinline]] const Name* find_duplicate_by_hash(std::span<Name> names) {
    table_.assign(std::bit_ceil(names.size() * 2), Name{0, root});
    const std::size_t mask = table_.size() - 1;
    for (Name& name : names) {
      const std::string_view raw = content(name);
      name.print = static_cast<std::uint32_t>(has_escape(raw) ? hash(unescape(raw)) : hash(raw));
    }
    for (const Name& name : names) {
      std::size_t slot = name.print & mask;
      for (; table_[slot].token != root; slot = (slot + 1) & mask) {
        if (same(table_[slot], name)) return &name;
      }
      table_[slot] = name;
    }
    return nullptr;
  }

  const char* begin_;
  const char* end_;
  ParseOptions options_;
  std::vector<Token> tokens_;
  std::vector<Open> open_;
  std::vector<Name> names_;
  std::vector<Name> table_;
  bool escaped_ = false;
  Stumble stumble_ = Stumble::none;
  const char* stumbled_at_ = nullptr;
};

/// Where brackets first nest too deep. It needs no memory, and checks nothing else.
std::optional<std::size_t> too_deep_at(std::string_view source, std::int64_t max_depth) {
  std::int64_t depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char byte = source[at];
    if (byte == '\\') ++at;
    if (byte == '"') quoted = !quoted;
    if (quoted) continue;
    if (byte == ']' || byte == '}') --depth;
    if ((byte == '[' || byte == '{') && ++depth > max_depth) return at;
  }
  return std::nullopt;
}

}  // namespace

Parsed try_parse(std::string source, const ParseOptions& options) {
  Parser parser(source, options);
  if (!parser.run()) return {.error = parser.error()};
  const auto text = std::make_shared<const std::string>(std::move(source));
  return {.document = Document(*text, text, parser.take_tokens())};
}

Parsed try_parse_in_place(const std::string& source, const ParseOptions& options) {
  Parser parser(source, options);
  if (!parser.run()) return {.error = parser.error()};
  return {.document = Document(source, nullptr, parser.take_tokens())};
}

Parsed try_parse_file(std::string source, const ParseOptions& options) {
  // Tokens can take six times the memory of their text, which is too much to spend on a large file that is refused.
  const auto too_deep = source.size() > (8U << 20) ? too_deep_at(source, options.max_depth) : std::nullopt;
  if (too_deep) return {.error = diagnose(source, *too_deep, Stumble::depth, options)};
  return try_parse(std::move(source), options);
}

Document parse(std::string source, std::string_view name, const ParseOptions& options) {
  drop_byte_order_mark(source);
  const std::size_t size = source.size();
  try {
    Parsed parsed = try_parse_file(std::move(source), options);
    if (!parsed.document) throw_error(parsed.error.message(name));
    return std::move(*parsed.document);
  } catch (const std::bad_alloc&) {
    fail_for_memory(name, size);
  }
}

}  // namespace jostle::json

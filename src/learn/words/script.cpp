#include "learn/words/script.hpp"

#include <string>

#include "learn/words/safe.hpp"
#include "learn/words/word_set.hpp"

namespace jostle::learn::lexicon {
namespace {

/// Keywords, and the types and modules that come with a language.
bool is_reserved(std::string_view name) {
  static const WordSet names(
      "and as assert async await break case catch class const continue def default defer del delete do elif else elsif "
      "end enum except export extends final finally fn for foreach from func function if impl implements import in "
      "instanceof interface is lambda let match mut namespace new not of or package pass private protected pub public "
      "raise return static struct switch then throw try typeof unless use using var void when while with yield "
      "true false null nil undefined True False None NULL "
      "any bool boolean char dict double float int list long str string tuple unsigned f Optional Literal "
      "Array Boolean Buffer Date Error JSON Math Number Object Promise Reflect RegExp String Symbol "
      "arguments console exports module process require window fs os re sys json std");
  return names.contains(name);
}

bool is_builtin_member(std::string_view name) {
  static const WordSet names("length prototype constructor exports hasOwnProperty toString call apply bind lastIndex");
  return name.starts_with("__") || names.contains(name);
}

/// Its arguments are pieces of a command line or path, or name a module or a variable of the environment.
bool takes_no_words(std::string_view function) {
  static const WordSet names(
      "exec execSync execFile execFileSync execv execvp execl execlp spawn spawnSync system popen Popen run "
      "check_call check_output Command shell_exec join joinpath Join resolve Path URL urljoin open fopen "
      "readFile readFileSync require import getenv Getenv");
  return names.contains(function);
}

bool looks_up_key(std::string_view function) {
  static const WordSet names(
      "get Get pop setdefault fetch dig at value contains has hasOwnProperty hasOwn getattr hasattr array_key_exists "
      "property_exists JsonProperty JsonPropertyName SerializedName");
  return names.contains(function);
}

bool is_comparison(const Token& token) { return token.is("==", "===", "!=", "!==", "<", ">", "<=", ">="); }
bool is_dot(const Token& token) { return token.is(".", "?.", "->"); }

class ScriptReader {
 public:
  ScriptReader(const Tokens& tokens, Index& index) : tokens_(tokens), index_(index) {}

  void run() {
    for (at_ = 0; at_ < tokens_.size() && !index_.full(); ++at_) {
      switch (here().kind) {
        case Token::Kind::sign: sign(); break;
        case Token::Kind::name: name(); break;
        case Token::Kind::string: string(); break;
        case Token::Kind::number: number(); break;
      }
    }
  }

 private:
  struct Bracket {
    std::string_view subject;   ///< What its elements belong to, or what its `case` labels are compared with.
    bool unsafe = false;        ///< Holds a command line, a path or secrets.
    bool destructures = false;  ///< `const {a, b} = ...`
  };

  Token here() const { return tokens_[at_]; }
  Token before(std::size_t count = 1) const { return tokens_[at_ - count]; }
  Token after() const { return tokens_[at_ + 1]; }

  /// The last name or key that ends `count` tokens back: `kind` in `x.kind`, `x["kind"]` and `x.kind.lower()`.
  std::string_view subject_before(std::size_t count) const {
    for (std::size_t back = count; back < count + 8; ++back) {
      const Token token = before(back);
      const bool called = before(back - 1).is("(");
      if (token.is_string() || (token.is_name() && !called && !is_reserved(token.text))) {
        return token.text.substr(token.is_name() && token.text.starts_with('$') ? 1 : 0);
      }
      if (token.is(";", ",", "{", "}")) break;
    }
    return {};
  }

  void sign() {
    if (here().is(")", "]", "}") && brackets_.size() > 1) brackets_.pop_back();
    if (!here().is("(", "[", "{")) return;
    Bracket bracket{.subject = subject_before(1), .destructures = here().is("{") && before().is("const", "let", "var")};
    if (!here().is("{")) {
      bracket.unsafe = brackets_.back().unsafe || (before().is_name() && takes_no_words(before().text)) ||
                       (after().is_string() && is_command(after().text) && tokens_[at_ + 2].is(","));
    }
    if (before().is("=", ":", "=>") && names_secret(bracket.subject)) bracket.unsafe = true;
    brackets_.push_back(bracket);
  }

  void name() {
    const std::string_view text = here().text;
    // These two have no brackets around their labels: Python's `match x:` and Ruby's `case x`.
    if (here().starts_line && here().is("match", "case") && after().is_name()) note_matched();
    if (after().is("(") || is_builtin_member(text)) return;
    if (is_dot(before())) {
      if (!before(2).is_name() || !is_reserved(before(2).text)) add_member(text, Use::dotted, 2);
    } else if (before().is(":") && before(2).is("[") && after().is("]")) {  // Ruby's `x[:word]`.
      add_member(text, Use::key, 3);
    } else if (!is_reserved(text) && !text.starts_with('$')) {
      index_.add(text, use_of_bare_name());
    }
  }

  void note_matched() {
    for (std::size_t next = at_ + 1; next < at_ + 10 && !tokens_[next].starts_line; ++next) {
      if (tokens_[next].is_name() || tokens_[next].is_string()) matched_ = tokens_[next].text;
    }
  }

  Use use_of_bare_name() const {
    const bool starts_entry = before().is("{", ",");
    if (brackets_.back().destructures && starts_entry) return Use::dotted;
    if (after().is(":", "?") && (starts_entry || here().starts_line || before().is("pub", "(", ";"))) return Use::field;
    const bool typed = before().is_name() && !here().starts_line && !before().is("return", "var", "let", "const");
    return typed && after().is(";") ? Use::field : Use::variable;
  }

  void add_member(std::string_view word, Use use, std::size_t owner_back) {
    const std::string_view owner = subject_before(owner_back);
    if (owner == "env" || owner == "environ" || owner == "ENV") return;
    index_.add(word, use, owner == "this" || owner == "self" ? "" : owner);
  }

  void string() {
    const std::string_view text = here().text;
    add_struct_tags(text, index_);
    if (!is_word(text) || is_module_or_path() || is_type_name()) return;
    const bool subscript = before().is("[") && after().is("]") && is_indexed(before(2));
    if (subscript || (before().is("(") && looks_up_key(before(2).text))) {
      add_member(text, Use::key, 2);
      return;
    }
    if (brackets_.back().unsafe) return;
    if (after().is("in") || (after().is(":", "=>") && !before().is("case", "?", "|")) || is_alias()) {
      index_.add(text, Use::key);
    } else {
      add_literal(text, before().is("(", "[", ",", "{") ? Use::listed : Use::value, 1);
    }
  }

  static bool is_indexed(const Token& token) {
    return token.is(")", "]", "?.") || (token.is_name() && !is_reserved(token.text));
  }
  bool is_alias() const { return before().is("=") && before(2).is("rename", "alias", "data_key"); }
  bool is_module_or_path() const {
    return before().is("from", "import", "require", "require_relative", "/") || after().is("/");
  }

  bool is_type_name() const {
    if (!is_comparison(before()) && !is_comparison(after())) return false;
    for (std::size_t back = 2; back < 10 && !before(back).is("&&", "||", ";"); ++back) {
      if (before(back).is("typeof")) return true;
    }
    return tokens_[at_ + 2].is("typeof");
  }

  void number() {
    const bool negative = before().is("-") && before(2).kind == Token::Kind::sign && !before(2).is(")", "]");
    const bool subscript = before().is("[") && after().is("]");
    if (subscript || brackets_.back().unsafe) return;
    add_literal((negative ? "-" : "") + std::string(here().text), Use::number, negative ? 2 : 1);
  }

  void add_literal(std::string_view text, Use use, std::size_t sign_back) {
    const std::string_view subject = subject_of_literal(sign_back);
    if (!names_secret(subject)) index_.add(text, use, subject);
  }

  std::string_view subject_of_literal(std::size_t sign_back) const {
    const Token previous = before(sign_back);
    if (is_comparison(previous) || previous.is("=", ":", "=>", "||", "??", "or")) return subject_before(sign_back + 1);
    if (previous.is("case", "when") && (!after().is(":") || brackets_.size() == 1)) return matched_;
    if (previous.is(",") && before(sign_back + 2).is("(") && before(sign_back + 1).is_string()) {
      return before(sign_back + 1).text;  // A default: `get("retries", 3)`.
    }
    return previous.is("case", "(", "[", "{", ",", "|") ? brackets_.back().subject : std::string_view();
  }

  const Tokens& tokens_;
  Index& index_;
  std::size_t at_ = 0;
  std::vector<Bracket> brackets_{Bracket{}};
  std::string_view matched_;
};

}  // namespace

void add_script(const Tokens& tokens, Index& index) { ScriptReader(tokens, index).run(); }

void add_struct_tags(std::string_view text, Index& index) {
  constexpr std::string_view start = "json:\"";
  for (std::size_t at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1)) {
    const std::string_view rest = text.substr(at + start.size(), longest_word + 1);
    index.add(rest.substr(0, rest.find_first_of(",\"")), Use::key);
  }
}

}  // namespace jostle::learn::lexicon

#include "schema/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#define PCRE2_STATIC
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "schema/pcre_syntax.hpp"

namespace jostle::schema {
namespace {

constexpr std::uint32_t ecma_options = PCRE2_UTF | PCRE2_ALT_BSUX | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_DOLLAR_ENDONLY |
                                       PCRE2_MATCH_UNSET_BACKREF | PCRE2_NEVER_BACKSLASH_C | PCRE2_NEVER_UCP;

/// What ECMA-262 allows and PCRE2 cannot do.
constexpr std::array beyond_pcre = {PCRE2_ERROR_LOOKBEHIND_NOT_FIXED_LENGTH, PCRE2_ERROR_QUANTIFIER_TOO_BIG,
                                    PCRE2_ERROR_PATTERN_TOO_LARGE, PCRE2_ERROR_LOOKBEHIND_TOO_COMPLICATED};

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* made, void (*release)(T*)) {
  if (made == nullptr) throw std::bad_alloc();
  return {made, release};
}

PCRE2_SPTR code_units(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : &text.front()); }

/// Null if it is beyond PCRE2.
std::shared_ptr<pcre2_code> compile_pcre(std::string_view text, std::uint32_t options, std::string_view source) {
  const auto context = owned(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  pcre2_set_compile_extra_options(context.get(), PCRE2_EXTRA_ALT_BSUX | PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
  int error = 0;
  PCRE2_SIZE offset = 0;
  pcre2_code* const code = pcre2_compile(code_units(text), text.size(), options, &error, &offset, context.get());
  if (code != nullptr) return {code, pcre2_code_free};
  if (std::ranges::find(beyond_pcre, error) != beyond_pcre.end()) return nullptr;
  std::array<PCRE2_UCHAR, 256> cause{};
  pcre2_get_error_message(error, cause.data(), cause.size());
  fail("'{}' is not a regular expression: {}", visible(excerpt(source, 0, 80)),
       reinterpret_cast<const char*>(cause.data()));
}

bool is_anchored(const pcre2_code& code) {
  std::uint32_t options = 0;
  pcre2_pattern_info(&code, PCRE2_INFO_ALLOPTIONS, &options);
  return (options & PCRE2_ANCHORED) != 0;
}

}  // namespace

Pattern::Pattern(std::string source) : source_(std::move(source)) {
  const std::string text = pcre_syntax(source_);
  std::shared_ptr<pcre2_code> code = compile_pcre(text, ecma_options, source_);
  // PCRE2 counts steps anew at each start, and none for a possessive repeat. In this form one limit bounds them all.
  if (code && !is_anchored(*code)) {
    code =
        compile_pcre(formatted("(?s:.*?)(?:{})", text), ecma_options | PCRE2_ANCHORED | PCRE2_NO_AUTO_POSSESS, source_);
  }
  code_ = std::move(code);
}

std::size_t Pattern::memory() const {
  std::size_t size = 0;
  if (code_) pcre2_pattern_info(static_cast<const pcre2_code*>(code_.get()), PCRE2_INFO_SIZE, &size);
  return size;
}

std::optional<bool> Pattern::search(std::string_view text) const {
  if (!code_) return std::nullopt;
  const auto context = owned(pcre2_match_context_create(nullptr), pcre2_match_context_free);
  const std::uint64_t steps = std::min<std::uint64_t>(100'000 + 50 * std::uint64_t{text.size()}, 50'000'000);
  pcre2_set_match_limit(context.get(), static_cast<std::uint32_t>(steps));
  pcre2_set_heap_limit(context.get(), 32U << 10);  // In KiB.
  const auto match = owned(pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  const int result = pcre2_match(static_cast<const pcre2_code*>(code_.get()), code_units(text), text.size(), 0, 0,
                                 match.get(), context.get());
  if (result < 0 && result != PCRE2_ERROR_NOMATCH) return std::nullopt;
  return result >= 0;
}

}  // namespace jostle::schema

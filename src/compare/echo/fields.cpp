#include "compare/echo/fields.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "base/words.hpp"
#include "compare/echo/numbers.hpp"
#include "compare/echo/strings.hpp"
#include "json/string.hpp"

namespace jostle::compare {
namespace {

/// Undoes some escapes in an earlier reading, by its index. The first is the output as it is.
struct ReadingStep {
  std::size_t from;
  Escapes escapes;
};

constexpr auto reading_steps = std::to_array<ReadingStep>({
    {0, Escapes::backslashes},
    {1, Escapes::backslashes},
    {1, Escapes::entities},
    {0, Escapes::entities},
    {0, Escapes::percents},
    {0, Escapes::pluses},
    {6, Escapes::percents},
    {0, Escapes::quotes},
    {0, Escapes::digit_groups},
});

/// Finds many strings in a text at once. Longer ones are known by their start, which bounds the cost of each offset.
class StringSearch {
 public:
  static constexpr std::size_t longest = 128;
  static std::string key_of(std::string_view text) { return std::string(trimmed(text).substr(0, longest)); }

  explicit StringSearch(std::vector<std::string> keys) : keys_(std::move(keys)) {
    std::erase(keys_, "");
    std::ranges::sort(keys_);
    keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
    is_found_.resize(keys_.size());
    for (const std::string& key : keys_) is_first_byte_.at(static_cast<unsigned char>(key[0])) = true;
  }

  void search(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (is_first_byte_.at(static_cast<unsigned char>(text[at])) && !is_inside_word(text, at)) mark(text.substr(at));
    }
  }

  bool has_found(const std::string& key) const {
    return !key.empty() && is_found_[static_cast<std::size_t>(std::ranges::lower_bound(keys_, key) - keys_.begin())];
  }

 private:
  /// Marks the keys that the text starts with. Each is also a start of the last key that sorts before the text.
  void mark(std::string_view text) {
    auto end = keys_.end();
    for (std::string_view start = text.substr(0, longest); !start.empty();) {
      end = std::upper_bound(keys_.begin(), end, start);
      if (end == keys_.begin()) return;
      const std::string& key = *--end;
      start = {start.begin(), std::ranges::mismatch(start, key).in1};
      if (start.size() == key.size() && (key.size() == longest || !is_inside_word(text, key.size()))) {
        is_found_[static_cast<std::size_t>(end - keys_.begin())] = true;
      }
    }
  }

  std::vector<std::string> keys_;
  std::vector<bool> is_found_;
  std::array<bool, 256> is_first_byte_{};
};

}  // namespace

// A line feed between the values of JSON could pass for the end of one.
Fields::Fields(const Result& result) : separator_(result.document ? '\x1E' : '\n') {
  for (const std::string_view line : lines_of(result.text)) add(line);
  for (json::TokenId id = json::root; result.document && id < result.document->size(); ++id) {
    if (!(*result.document)[id].is_container()) add(scalar_at(*result.document, id).text);
  }
}

Fields::Fields(const Fields& spelled, Escapes escapes) : separator_(spelled.separator_) {
  for (std::size_t index = 0; index < spelled.size(); ++index) add(decoded(spelled[index], escapes));
}

void Fields::add(std::string_view field) {
  text_ += field;
  ends_.push_back(text_.size());
  text_ += separator_;
}

std::string_view Fields::operator[](std::size_t index) const {
  return text().substr(0, ends_[index]).substr(index == 0 ? 0 : ends_[index - 1] + 1);
}

std::size_t Fields::index_of(std::string_view part) const {
  const auto offset = static_cast<std::size_t>(part.data() - text_.data());
  return static_cast<std::size_t>(std::ranges::lower_bound(ends_, offset) - ends_.begin());
}

json::TokenId token_of_field(const json::Document& document, std::size_t index) {
  json::TokenId id = json::root;
  while (document[id].is_container() || index-- > 0) ++id;
  return id;
}

Readings readings_of(const Result& result) {
  Readings readings{std::make_shared<const Fields>(result)};
  for (const auto& [from, escapes] : reading_steps) {
    std::shared_ptr<const Fields> reading = readings[from];
    if (may_have(reading->text(), escapes)) {
      auto plainer = std::make_shared<const Fields>(*reading, escapes);
      const auto same = std::ranges::find(readings, plainer->text(), &Fields::text);
      reading = same != readings.end() ? *same : std::move(plainer);
    }
    readings.push_back(std::move(reading));
  }
  return readings;
}

Scalar scalar_at(const json::Document& document, json::TokenId id) {
  return {document.kind(id),
          document[id].is_text() ? json::unescape(document.content(id)) : std::string(document.text(id))};
}

std::vector<std::string_view> occurrences(const Scalar& scalar, std::string_view text) {
  std::vector<std::string_view> found;
  if (scalar.kind == json::Kind::number) {
    found = numbers_in(text);
    std::erase_if(found,
                  [key = number_key(scalar.text)](std::string_view number) { return number_key(number) != key; });
    return found;
  }
  const std::size_t size = scalar.text.size();
  for (std::size_t at = text.find(scalar.text); size > 0 && at < text.size(); at = text.find(scalar.text, at + size)) {
    if (!is_inside_word(text, at) && !is_inside_word(text, at + size)) found.push_back(text.substr(at, size));
  }
  return found;
}

std::vector<bool> find_repeated(const json::Document& input, const Readings& output) {
  const auto string_key = [&input](json::TokenId id) {
    const bool is_words = input.kind(id) == json::Kind::string || input.kind(id) == json::Kind::boolean;
    return is_words ? StringSearch::key_of(scalar_at(input, id).text) : "";
  };
  std::vector<std::string> keys;
  for (json::TokenId id = json::root; id < input.size(); ++id) {
    if (std::string key = string_key(id); !key.empty()) keys.push_back(std::move(key));
  }
  StringSearch strings(std::move(keys));
  std::unordered_set<std::string> numbers;
  for (auto reading = output.begin(); reading != output.end(); ++reading) {
    if (std::find(output.begin(), reading, *reading) != reading) continue;
    strings.search((*reading)->text());
    for (const std::string_view number : numbers_in((*reading)->text())) numbers.insert(number_key(number));
  }
  std::vector<bool> is_repeated(input.size());
  for (json::TokenId id = json::root; id < input.size(); ++id) {
    is_repeated[id] = input.kind(id) == json::Kind::number ? numbers.contains(number_key(input.text(id)))
                                                           : strings.has_found(string_key(id));
  }
  return is_repeated;
}

}  // namespace jostle::compare

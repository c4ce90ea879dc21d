#include "jostle/generate.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "generate/exact.hpp"

namespace jostle {
namespace {

using namespace generation;

/// Far beyond any disk, and low enough that sums of sizes cannot overflow.
constexpr std::uint64_t max_size = std::uint64_t{1} << 60;

/// Above this size the root is a scalar only if it has to be: one long token tests little.
constexpr std::uint64_t max_scalar_root = 64;

std::uint64_t value_size(const GenerateOptions& options) {
  return options.size - (options.bom ? byte_order_mark.size() : 0);
}

GenerateOptions checked(GenerateOptions options) {
  if (options.size == 0) fail("a document has at least 1 byte; give a size");
  if (options.size > max_size) fail("a document has at most {} bytes, not {}", max_size, options.size);
  if (options.bom && options.ascii) fail("a byte order mark is not ASCII; drop --bom or --ascii");
  if (options.bom && options.size <= byte_order_mark.size()) {
    fail("a byte order mark takes 3 bytes, so the size must be at least 4, not {}", options.size);
  }
  if (options.root != Root::any && options.max_depth == 0) {
    fail("an array or object has depth 1; raise --max-depth or drop --root");
  }
  if (options.max_number_size == 0 && options.weights.number > 0) {
    fail("a number has at least 1 byte; raise --max-number-size, or leave numbers out with --weights number=0");
  }
  for (std::uint64_t* limit : {&options.max_string_size, &options.max_number_size, &options.max_whitespace_size}) {
    *limit = std::min(*limit, options.size);
  }
  return options;
}

[[noreturn]] void cannot_fit(const GenerateOptions& options) {
  const auto explain = [&]() -> std::string_view {
    const Weights& weights = options.weights;
    const auto unused = [&](Kind kind) { return weight(weights, kind) == 0; };
    if (std::ranges::all_of(all_kinds, unused)) return "every kind has weight 0; change --weights";
    if (options.root != Root::any && value_size(options) < 2) return "an array or object takes 2; drop --root";
    if (options.max_depth == 0) return "at depth 0 it is one scalar; raise --max-depth or the scalar's size limit";
    if (options.root == Root::any && weights.array == 0 && weights.object == 0) {
      return "without arrays and objects it is one scalar; give --root array or change --weights";
    }
    if ((options.root == Root::object || weights.array == 0) && options.root != Root::array &&
        value_size(options) > max_scalar_root && options.max_string_size < NameTags::max_width) {
      return "unique names run out or do not add up to it; raise --max-string-size or allow nested arrays";
    }
    return "the values allowed do not add up to it; change the size, raise --max-whitespace-size or allow more kinds";
  };
  fail("cannot make a document of exactly {}: {}", counted(options.size, "byte"), explain());
}

Kind draw_root(const GenerateOptions& options, Fit& fit, Bits bits) {
  const std::uint64_t size = value_size(options);
  const auto fits = [&](Kind kind) { return fit.padding(kind, size, options.max_depth).has_value(); };
  if (options.root != Root::any) {
    const Kind kind = options.root == Root::array ? Kind::array : Kind::object;
    if (!fits(kind)) cannot_fit(options);
    return kind;
  }
  KindOdds odds(options.weights,
                [&](Kind kind) { return (is_container(kind) || size <= max_scalar_root) && fits(kind); });
  if (odds.total() == 0) odds = KindOdds(options.weights, fits);
  if (odds.total() == 0) cannot_fit(options);
  return odds.pick(bits);
}

}  // namespace

void generate(const GenerateOptions& options, const std::function<void(std::string_view)>& write) {
  if (!write) fail("the function to write with is empty");
  const GenerateOptions usable = checked(options);
  Fit fit(usable);
  Output output(usable, write);
  const Kind root = draw_root(usable, fit, output.cursor().draw());
  if (usable.bom) output.put_short(byte_order_mark);
  ExactWriter(usable, fit, output).put_slot(root, value_size(usable), usable.max_depth);
  output.flush();
}

std::string generate(const GenerateOptions& options) {
  std::string document;
  generate(options, [&](std::string_view piece) {
    if (document.empty()) document.reserve(options.size);
    document += piece;
  });
  return document;
}

}  // namespace jostle

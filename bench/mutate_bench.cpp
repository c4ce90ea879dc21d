#include <optional>
#include <string>

#include "base/random.hpp"
#include "jostle/mutate.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/sample.hpp"
#include "mutate/value.hpp"
#include "yardstick.hpp"

namespace jostle::bench {
namespace {

void classic_mutant_prepared(benchmark::State& state) {
  const json::Document document = mutate::parse_mutant(orders(state.range(0)));
  const mutate::Space space(document, mutate::select({}, {}, "classic"));
  std::uint64_t seed = 0;
  mutate::Sampler sampler(space, Random(seed));
  mutate::MutantBuffer buffer(document);
  mutate::Mutation mutation;
  const auto draw = [&] {
    while (!sampler.next(mutation)) sampler = mutate::Sampler(space, Random(++seed));
    benchmark::DoNotOptimize(buffer.render(mutation));
  };
  compare(state, draw, copy_of(document.source()), static_cast<int>(50'000'000 / state.range(0)));
}
BENCHMARK(classic_mutant_prepared)->Arg(10'000)->Arg(1'000'000)->UseManualTime();

void ten_classic_mutants_of_1mb(benchmark::State& state) {
  const std::string document = orders(1'000'000);
  std::uint64_t seed = 0;
  const auto draw_ten = [&] {
    for (std::string_view mutant : mutants(document, {.count = 10, .seed = ++seed, .mutagen = Mutagen("classic")})) {
      benchmark::DoNotOptimize(mutant);
    }
  };
  compare(state, draw_ten, simdjson_parse(document));
}
BENCHMARK(ten_classic_mutants_of_1mb)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace jostle::bench

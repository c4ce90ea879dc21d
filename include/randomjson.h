#pragma once

#include <memory>
#include <string>

// RandomJson's interface on top of <jostle/generate.hpp>. This header stays C++11.
//
//     randomjson::RandomJson document(randomjson::Settings(1000, 7));
//     document.mutate();
//     parse(document.get_json(), document.get_size());
namespace randomjson {

/// The fields mean what those of jostle::GenerateOptions do. With a `filepath`, only the mutation settings apply.
struct Settings {
  Settings() = default;
  Settings(int bytes);
  Settings(int bytes, int seed);
  Settings(std::string path);

  std::string filepath;
  int size = 0;
  int generation_seed = random_seed();
  int mutation_seed = random_seed();
  int number_of_mutations = 0;  ///< Applied when the document is made.
  bool bom = false;
  int max_number_range = 308;
  int max_number_size = 32;
  int max_string_size = 2048;
  int max_whitespace_size = 24;
  int max_depth = 1024;

 private:
  static int random_seed();
};

/// Making, copying and saving a document are linear in its size, and the rest takes constant time.
/// Settings that cannot be met, and files that cannot be read or written, throw jostle::Error, a std::runtime_error.
class RandomJson {
 public:
  RandomJson(const Settings& settings);
  RandomJson(const RandomJson& other);
  RandomJson& operator=(const RandomJson& other);
  ~RandomJson();

  /// Starts again with a new document. If that fails, the old one stays.
  void load_settings(const Settings& settings);

  /// Gives one byte another value. Throws if the document is empty.
  void mutate();

  /// Takes back the last mutation that is in effect, if there is one.
  void reverse_mutation();

  void save(const std::string& path) const;

  /// get_size() bytes and a NUL, which stay in place until load_settings() or an assignment.
  const char* get_json() const;
  int get_size() const;
  int get_generation_seed() const;
  int get_mutation_seed() const;
  int get_number_of_mutations() const;
  bool is_from_file() const;
  std::string get_filepath() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace randomjson

#include "target/driver/driver_files.hpp"

#include "base/file.hpp"
#include "target/driver/sources.hpp"

namespace jostle::target {

std::string write_driver(Language language, const RunFolder& folder) {
  const std::string own = language == Language::python ? "python/" : "javascript/";
  for (const DriverSource& source : driver_sources) {
    if (!source.path.starts_with(own)) continue;
    make_folder(folder.path_of(std::string(source.path.substr(0, source.path.rfind('/')))));
    write_file(folder.path_of(std::string(source.path)), source.text);
  }
  return folder.path_of(own + (language == Language::python ? "main.py" : "main.js"));
}

}  // namespace jostle::target

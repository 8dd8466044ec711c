# Run with -P. Writes OUTPUT, the C++ that holds the explorer's scripts and styles in FOLDER.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.js ${FOLDER}/*.css)
set(entries "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  string(APPEND entries "      {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"commands/explorer/web_files.hpp\"

const std::map<std::string_view, std::string_view>& heapsnap::commands::explorer::web_files() {
  static const std::map<std::string_view, std::string_view> files = {
${entries}  };
  return files;
}
")

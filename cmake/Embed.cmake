# Run as a script: writes OUTPUT, a C++ table of the .cl files under FOLDER.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*.cl)
set(rows "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  string(APPEND rows "      {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"kernels/embedded.h\"

std::span<const clrun::EmbeddedFile> clrun::embedded_kernels() {
  static constexpr EmbeddedFile files[] = {
${rows}  };
  return files;
}
")

#include "suites/files/repro/c_source.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>

#include "core/util/files.h"
#include "core/util/text.h"
#include "suites/files/format/test_file.h"

namespace clrun::files {
namespace {

using Tokens = std::vector<std::string_view>;
constexpr size_t not_found = std::string_view::npos;

bool is_word_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

// Of the word, literal or single character that `text` starts with.
size_t token_length(std::string_view text) {
  if (is_word_letter(text[0])) return std::find_if_not(text.begin(), text.end(), is_word_letter) - text.begin();
  if (text[0] != '"' && text[0] != '\'') return 1;
  size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

Tokens tokens_of(std::string_view text) {
  Tokens tokens;
  while (!(text = trim(text)).empty()) {
    tokens.push_back(text.substr(0, token_length(text)));
    text.remove_prefix(tokens.back().size());
  }
  return tokens;
}

// Up to the end of the line, and of any lines that backslashes join to it.
size_t logical_line_length(std::string_view text) {
  size_t end = text.find('\n');
  while (end != not_found && trim(text.substr(0, end)).ends_with('\\') && text[end - 1] != '\n') {
    end = text.find('\n', end + 1);
  }
  return std::min(end, text.size());
}

int nesting_change(std::string_view token) { return contains("([{", token) ? 1 : contains(")]}", token) ? -1 : 0; }

// A directive, a function or a declaration at the top level.
struct Item {
  std::string_view text;
  std::string_view name;  // empty if it must stay in any case
};

Item first_directive(std::string_view text) {
  const std::string_view line = text.substr(0, logical_line_length(text));
  const Tokens tokens = tokens_of(line);
  return {line, tokens.size() > 2 && tokens[1] == "define" ? tokens[2] : ""};
}

Item first_declaration(std::string_view text, const std::set<std::string_view>& macros) {
  std::string_view name;
  std::string_view previous;
  bool named = false;
  bool is_function = false;
  bool names_others = false;  // as an enum's values, a struct's tag or a list of variables do
  int depth = 0;
  std::string_view rest = text;
  const auto so_far = [&] { return std::string_view(text.begin(), rest.begin()); };
  while (!trim(rest).empty()) {
    rest.remove_prefix(trim(rest).begin() - rest.begin());
    const std::string_view token = rest.substr(0, token_length(rest));
    rest.remove_prefix(token.size());
    if (depth == 0) {
      if (token == ";") break;
      if (token == "{") is_function = previous == ")" && named;
      names_others |= token == "enum" || token == "," || (token == "{" && !is_function && !named && name != "struct");
      named |= contains("([=", token) && previous != "__attribute__";
      if (!named && is_word_letter(token[0]) && token != "__attribute__") name = token;
    }
    depth += nesting_change(token);
    previous = token;
    if (depth > 0) continue;
    if (token == "}" && is_function) break;
    if (token == ")" && name.data() == text.data() && macros.contains(name) && !trim(rest).starts_with('{')) break;
  }
  return {so_far(), names_others || macros.contains(name) ? "" : name};
}

std::vector<Item> items_of(std::string_view source) {
  std::vector<Item> items;
  std::set<std::string_view> macros;
  while (!(source = trim(source)).empty()) {
    const bool is_directive = source.starts_with('#');
    items.push_back(is_directive ? first_directive(source) : first_declaration(source, macros));
    if (is_directive && !items.back().name.empty()) macros.insert(items.back().name);
    source.remove_prefix(items.back().text.size());
  }
  return items;
}

// Names that stand for one other word, by -D, #define or typedef.
std::map<std::string_view, std::string_view> aliases_in(const std::vector<Item>& items, std::string_view options) {
  std::map<std::string_view, std::string_view> aliases;
  const Tokens words = tokens_of(options);
  for (size_t i = 2; i + 1 < words.size(); ++i) {
    if (words[i] == "=") aliases[words[i - 1].substr(words[i - 2] == "-" ? 1 : 0)] = words[i + 1];
  }
  for (const Item& item : items) {
    const Tokens tokens = tokens_of(item.text);
    if (tokens.size() == 4 && tokens[1] == "define") aliases[tokens[2]] = tokens[3];
    if (tokens.size() == 4 && tokens[0] == "typedef") aliases[tokens[2]] = tokens[1];
  }
  return aliases;
}

std::string expand_includes(std::string_view source, const std::vector<std::string>& folders,
                            std::set<std::filesystem::path>& open_files) {
  std::string whole;
  for (const std::string& line : split(without_comments(source), '\n')) {
    const Tokens tokens = tokens_of(line);
    const bool includes = tokens.size() >= 3 && tokens[0] == "#" && tokens[1] == "include";
    const std::string_view delimited =
        includes ? trim(std::string_view(line).substr(tokens[2].data() - line.data())) : "\"\"";
    const std::string_view name = delimited.substr(1, delimited.size() - 2);
    const auto holder = std::find_if(folders.begin(), folders.end(), [&](const std::filesystem::path& folder) {
      std::error_code ignored;
      return includes && std::filesystem::is_regular_file(folder / name, ignored);
    });
    if (holder == folders.end()) {
      if (tokens != Tokens{"#", "pragma", "once"}) whole += line + "\n";
      continue;
    }
    const std::filesystem::path path = std::filesystem::canonical(std::filesystem::path(*holder) / name);
    if (!open_files.insert(path).second) continue;
    const std::string text = read_text_file(path, largest_file_bytes);
    std::vector<std::string> nearest_first{path.parent_path()};
    nearest_first.insert(nearest_first.end(), folders.begin(), folders.end());
    whole += expand_includes(text, nearest_first, open_files);
    if (!contains(text, "#pragma once")) open_files.erase(path);
  }
  return whole;
}

}  // namespace

std::string without_comments(std::string_view source) {
  std::string code;
  while (!source.empty()) {
    size_t length = token_length(source);
    if (source.starts_with("//")) {
      length = logical_line_length(source);
    } else if (source.starts_with("/*")) {
      length = std::min(source.find("*/", 2), source.size() - 2) + 2;
      code += ' ';
    } else if (source.starts_with('\n') || source.starts_with('\r')) {
      length = source.starts_with("\r\n") ? 2 : 1;
      code.erase(code.find_last_not_of(" \t") + 1);
      // An empty line matters only where it ends a macro.
      if (!code.ends_with('\n') || code.ends_with("\\\n")) code += '\n';
    } else {
      code += source.substr(0, length);
    }
    source.remove_prefix(length);
  }
  return code;
}

std::string with_includes(std::string_view source, const std::vector<std::string>& folders) {
  if (folders.empty() || !contains(source, "include")) return std::string(source);
  std::set<std::filesystem::path> open_files;
  return expand_includes(source, folders, open_files);
}

std::string only_what_is_used(std::string_view source, const std::string& kernel, std::string_view build_options) {
  const std::vector<Item> items = items_of(source);
  std::multimap<std::string_view, std::string_view> unused;
  for (const Item& item : items) unused.emplace(item.name, item.text);

  Tokens wanted = tokens_of(build_options);
  wanted.insert(wanted.end(), {kernel, ""});
  while (!wanted.empty()) {
    const std::string_view name = wanted.back();
    wanted.pop_back();
    while (const auto used = unused.extract(name)) {
      const Tokens mentioned = tokens_of(used.mapped());
      wanted.insert(wanted.end(), mentioned.begin(), mentioned.end());
    }
  }
  std::string kept;
  for (const Item& item : items) {
    if (!unused.contains(item.name)) kept += std::string(item.text) + "\n";
  }
  return kept;
}

std::vector<std::optional<ElementType>> parameter_types(std::string_view source, const std::string& kernel,
                                                        std::string_view build_options) {
  const std::vector<Item> items = items_of(source);
  const auto item = std::find_if(items.begin(), items.end(), [&](const Item& each) { return each.name == kernel; });
  if (item == items.end()) return {};
  const auto aliases = aliases_in(items, build_options);
  const Tokens tokens = tokens_of(item->text);
  const Tokens opening{kernel, "("};
  const auto name = std::search(tokens.begin(), tokens.end(), opening.begin(), opening.end());
  if (name == tokens.end()) return {};

  std::vector<std::optional<ElementType>> types;
  int depth = 0;
  for (auto token = name + 1; token != tokens.end(); ++token) {
    depth += nesting_change(*token);
    if (depth == 0) break;
    if (depth == 1 && (*token == "," || types.empty())) types.emplace_back();
    std::string_view word = *token;
    for (size_t steps = 0; steps < aliases.size() && aliases.contains(word); ++steps) word = aliases.at(word);
    if (const auto type = ElementType::named(word)) types.back() = token[-1] == "unsigned" ? type->as_bits() : *type;
  }
  return types;
}

bool is_elementwise(std::string_view source) {
  const Tokens tokens = tokens_of(source);
  const Tokens own_index{"=", "get_global_id", "(", "0", ")", ";"};
  const auto definition = std::search(tokens.begin(), tokens.end(), own_index.begin(), own_index.end());
  if (definition == tokens.end() || definition == tokens.begin()) return false;
  const std::string_view index = definition[-1];

  const auto reaches_further = [](std::string_view token) {
    constexpr std::string_view marks[] = {"get_", "barrier", "local", "atom", "group", "vload", "vstore", "include"};
    return std::any_of(std::begin(marks), std::end(marks),
                       [&](std::string_view mark) { return contains(token, mark); });
  };
  for (auto token = tokens.begin() + 1; token + 2 < tokens.end(); ++token) {
    if (token >= definition - 1 && token < definition + 2) continue;
    const bool is_subscript = token[-1] == "[" && token[1] == "]";
    const bool is_bounds_check = token[-1] == "(" && (token[1] == "<" || token[1] == ">") && token[2] != token[1];
    const bool dereferences = contains("*&", *token) && contains(";{}(=", token[-1]);
    if (reaches_further(*token) || dereferences || (*token == "[" && token[1] != index)) return false;
    if (*token == index && !is_subscript && !is_bounds_check) return false;
  }
  return true;
}

std::vector<std::string> enabled_extensions(std::string_view source) {
  const Tokens tokens = tokens_of(source);
  std::set<std::string> names;
  for (size_t i = 0; i + 3 < tokens.size(); ++i) {
    if (tokens[i] == "EXTENSION" && tokens[i + 3] == "enable") names.emplace(tokens[i + 1]);
  }
  return {names.begin(), names.end()};
}

}  // namespace clrun::files

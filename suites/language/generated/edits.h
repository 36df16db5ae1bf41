#pragma once

#include <string>

#include "suites/language/generated/tree.h"

namespace clrun::language::generated {

// One step that makes a kernel simpler. It may make it invalid, too. The values are what ids spell them with.
struct Edit {
  enum class Action : char {
    cut_run = 'b',     // several statements
    cut = 'c',         // one
    keep_first = 'f',  // of a branch, a loop or a switch, only its first block
    keep_last = 'l',
    inline_call = 'i',
    substitute = 's',  // a variable by its initialiser
    zero = 'z',        // an expression by 0,
    one = 'n',         // by 1,
    own_id = 'm',      // by the item's id,
    first_part = 'p',  // or by a part of itself
    second_part = 'q',
    relaunch = 'g',  // with fewer items
  };

  Action action;
  size_t site;  // counts statements, expressions or launches
};

constexpr size_t longest_run = 4;
constexpr std::array<unsigned, 5> smaller_groups{2U, 4U, 8U, 16U, 0U};  // the sites of `relaunch`; 0 keeps the size

// The label of each statement or expression that is a site for this action.
std::vector<size_t*> labels_of_sites(Edit::Action action, Program& program);

// Also tidies the program. False if the edit makes no sense there.
bool apply(const Edit& edit, Program& program);

// "c12.f3.z40"
std::string spell(const std::vector<Edit>& edits);
std::optional<std::vector<Edit>> parse_edits(std::string_view text);

}  // namespace clrun::language::generated

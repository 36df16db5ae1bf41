#include "core/model/version.h"

namespace clrun {

std::string_view tool_version() { return CLRUN_VERSION; }

}  // namespace clrun

// Preloaded, this makes the ICD loader one that cannot be limited to one driver: it always reads the same folder.
#include <cstdlib>

namespace {

[[gnu::constructor]] void fix_vendors() {
  if (const char* folder = std::getenv("FIXED_VENDORS")) setenv("OCL_ICD_VENDORS", folder, 1);
}

}  // namespace

// Work-items on the host: each is a coroutine that runs until its next barrier.
#include <ucontext.h>

#include <memory>
#include <optional>

#include "suites/language/twin.h"

namespace clrun::language::twins {
namespace {

constexpr size_t stack_bytes = size_t{64} << 10;
constexpr int at_the_end = -1;

struct Item {
  size_t index = 0;
  int waiting_at = 0;  // the line of a barrier
  ucontext_t context{};
  std::unique_ptr<char[]> stack{new char[stack_bytes]};
};

struct Launch {
  const Range& range;
  const std::function<void()>& kernel;
  size_t group = 0;
  Item* running = nullptr;
  ucontext_t scheduler{};
};

std::optional<Launch> launch;

size_t coordinate(size_t index, const Sizes& sizes, uint dimension) {
  for (uint lower = 0; lower < dimension; ++lower) index /= sizes[lower];
  return index % sizes[dimension];
}

void start(Item& item) {
  getcontext(&item.context);
  item.context.uc_stack = {.ss_sp = item.stack.get(), .ss_size = stack_bytes};
  item.context.uc_link = &launch->scheduler;
  void (*const run)() = [] {
    launch->kernel();
    launch->running->waiting_at = at_the_end;
  };
  makecontext(&item.context, run, 0);
}

void resume(Item& item) {
  launch->running = &item;
  swapcontext(&launch->scheduler, &item.context);
}

}  // namespace

void run_on_host(const Range& range, bool last_item_first, const std::function<void()>& kernel) {
  std::vector<Item> items(range.local.product());
  for (size_t i = 0; i < items.size(); ++i) items[i].index = last_item_first ? items.size() - 1 - i : i;
  Launch& current = launch.emplace(Launch{range, kernel});
  for (; current.group < range.global.product() / items.size(); ++current.group) {
    for (Item& item : items) start(item);
    do {
      for (Item& item : items) {
        resume(item);
        if (item.waiting_at != items.front().waiting_at) {
          throw std::logic_error("the kernel's items disagree about a barrier, which is a fault in clrun");
        }
      }
    } while (items.front().waiting_at != at_the_end);
  }
}

void barrier(uint /*flags*/, int line) {
  launch->running->waiting_at = line;
  swapcontext(&launch->running->context, &launch->scheduler);
}

size_t get_global_size(uint dimension) { return launch->range.global[dimension]; }
size_t get_local_size(uint dimension) { return launch->range.local[dimension]; }
size_t get_local_id(uint dimension) { return coordinate(launch->running->index, launch->range.local, dimension); }

size_t get_group_id(uint dimension) {
  const auto groups_along = [](uint axis) { return get_global_size(axis) / get_local_size(axis); };
  return coordinate(launch->group, {groups_along(0), groups_along(1), groups_along(2)}, dimension);
}

size_t get_global_id(uint dimension) {
  return get_group_id(dimension) * get_local_size(dimension) + get_local_id(dimension);
}

}  // namespace clrun::language::twins

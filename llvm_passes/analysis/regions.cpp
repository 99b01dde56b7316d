#include "analysis/regions.h"

#include <llvm/Analysis/PostDominators.h>

namespace chip::passes {
namespace {

class RegionFinder {
 public:
  explicit RegionFinder(Function& function)
      : dominators_(function),
        postDominators_(function),
        return_(&*find_if(function,
                          [](BasicBlock& b) { return isa<ReturnInst>(b.getTerminator()); })) {}

  // The smallest region that holds the blocks.
  Region around(Blocks blocks) const {
    blocks.remove(return_);
    while (true) {
      Region region{entryOf(blocks), exitOf(blocks)};
      const size_t size = blocks.size();
      blocks.set_union(reachable(region.entry, {region.exit, return_}));
      for (size_t i = 0; i < blocks.size(); ++i)
        if (blocks[i] != region.entry) blocks.insert(pred_begin(blocks[i]), pred_end(blocks[i]));
      if (blocks.size() > size) continue;
      region.blocks = std::move(blocks);
      return region;
    }
  }

 private:
  BasicBlock* entryOf(const Blocks& blocks) const {
    BasicBlock* entry = blocks.front();
    for (BasicBlock* block : blocks) entry = dominators_.findNearestCommonDominator(entry, block);
    return entry;
  }

  // An endless loop has no post-dominator.
  BasicBlock* exitOf(const Blocks& blocks) const {
    BasicBlock* exit = blocks.front();
    for (BasicBlock* block : blocks)
      if (exit) exit = postDominators_.findNearestCommonDominator(exit, block);
    while (exit && blocks.contains(exit))
      exit = postDominators_.getNode(exit)->getIDom()->getBlock();
    return exit ? exit : return_;
  }

  DominatorTree dominators_;
  PostDominatorTree postDominators_;
  BasicBlock* return_;
};

bool overlap(const Region& a, const Region& b) {
  return any_of(a.blocks, [&](BasicBlock* block) { return b.blocks.contains(block); });
}

}  // namespace

std::vector<Region> divergentRegions(Function& function, std::vector<DivergentBranch> branches) {
  const RegionFinder finder(function);
  std::vector<Region> regions;
  for (DivergentBranch& branch : branches) {
    if (any_of(regions, [&](const Region& region) { return region.blocks.contains(branch.block); }))
      continue;
    branch.influenced.insert(branch.block);
    Region region = finder.around(std::move(branch.influenced));
    while (true) {
      const auto other =
          find_if(regions, [&](const Region& earlier) { return overlap(earlier, region); });
      if (other == regions.end()) break;
      region.blocks.set_union(other->blocks);
      regions.erase(other);
      region = finder.around(std::move(region.blocks));
    }
    regions.push_back(std::move(region));
  }
  return regions;
}

}  // namespace chip::passes

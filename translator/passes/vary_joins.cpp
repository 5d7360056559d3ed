// For the quirk uniform-joins. Where three or more paths meet, and only the path taken makes a
// value differ between work-items, that driver may give them all the first one's. It gets it right
// if one of the incoming values seems to depend on the work-item.
//
// Needs: no optimisation afterwards.
//
//   phi [4, a], [0, b], [0, c]   ->   phi [get_local_id(0) & get_global_offset(0) ? 0 : 4, a], ...

#include "translator/support/opaque_zero.h"
#include "translator/support/translation.h"

using namespace llvm;

namespace cocl {
namespace {

// Hides the first incoming value that is worth anything: a choice between 0 and 0 would be folded.
void vary(PHINode& phi) {
  Value* zero = Constant::getNullValue(phi.getType());
  for (const Use& incoming : phi.incoming_values()) {
    if (incoming == zero || isa<UndefValue>(incoming)) continue;
    BasicBlock* from = phi.getIncomingBlock(incoming);
    IRBuilder<> builder(from->getTerminator());
    Value* item = callOpenCl(builder, "size_t get_local_id(uint)", builder.getInt32(0));
    Value* never = builder.CreateIsNotNull(builder.CreateAnd(item, opaqueZero(builder)));
    phi.setIncomingValueForBlock(from, builder.CreateSelect(never, zero, incoming));
    return;
  }
}

}  // namespace

void varyJoins(Translation& translation) {
  if (translation.plan.hasOneWorkItem()) return;
  const auto isMerelyChosen = [](const Value* value) {
    return isa<Constant, Argument, PHINode>(value);
  };
  for (PHINode* phi : instructionsOf<PHINode>(*translation.kernel)) {
    if (phi->getNumIncomingValues() > 2 && all_of(phi->incoming_values(), isMerelyChosen))
      vary(*phi);
  }
}

}  // namespace cocl

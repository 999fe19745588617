// The standing orders. A squad has a list of legs for each size of unit.
struct Squad { uint ordered, firstLeg, legs, flags; };
struct Leg { uint goal; int field; uint axis, tag; }; // only the last has a tag, with the crowd's radius above it

// The groups of an indirect dispatch over so many items, in rows that every device allows.
uvec2 groupsFor(uint items) {
  const uint row = 65535;
  uint groups = (items + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
  return uvec2(min(groups, row), (groups + row - 1) / row);
}

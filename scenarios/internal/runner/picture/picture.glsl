// corner is the world's point at the top left, and zoom is pixels for a unit, negative where y is up.
layout(push_constant) uniform Constants { vec2 corner; vec2 zoom; ivec2 size; ivec2 cells; int width; };
layout(set = 1, binding = 0) buffer Picture { uint pixels[]; };

// A cell is a radius high and deep, and a slice of that long. So a row's run of items can end close to the sphere.
layout(push_constant) uniform Constants { float radius; float slice; float strength; float halfSide; };

ivec3 cellOf(vec3 position) { return ivec3(floor((position + halfSide) / vec3(slice, radius, radius))); }

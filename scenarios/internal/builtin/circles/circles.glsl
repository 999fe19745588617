layout(push_constant) uniform Constants { float radius; float strength; float halfSide; };

ivec3 cellOf(vec3 position) { return ivec3(floor((position + halfSide) / radius)); }

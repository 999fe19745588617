// What the culling kernels share. Culling is a counting sort of the visible primitives by draw.
struct Draw { uint indexCount, instanceCount, firstIndex; int vertexOffset; uint firstInstance; };

layout(push_constant) uniform Constants { uint drawCount; uint perMesh; };

uint drawOf(uint p) { return primitiveMesh(p) * perMesh + (primitiveIsStatic(p) ? 0 : perMesh - 1); }

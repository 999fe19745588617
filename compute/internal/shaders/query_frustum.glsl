// Tests against the frustum of a query, which is relative to that query's origin. Package frustum makes it.

struct Edge { vec3 point; float from; vec3 direction; float to; };
struct Frustum { vec4 planes[6]; Edge edges[12]; uint edgeCount; };

layout(set = 1, binding = 6) readonly buffer Frustums { Frustum frustums[]; };

vec4 planes[6]; // of this invocation's frustum, of unit normal and facing inwards

void loadPlanes(uint frustum) {
  for (uint i = 0; i < 6; i++) planes[i] = frustums[frustum].planes[i];
}

float depthWithin(vec4 plane, vec3 point) { return dot(plane.xyz, point) + plane.w; }

bool boxMayReachFrustum(vec3 low, vec3 high) {
  uint outside = 0;
  for (uint i = 0; i < 6; i++) outside |= uint(depthWithin(planes[i], mix(low, high, greaterThan(planes[i].xyz, vec3(0)))) < 0);
  return outside == 0;
}

// Whether a point on one of the planes is on that plane's face.
bool isOnFace(vec3 point, float margin) {
  uint outside = 0;
  for (uint i = 0; i < 6; i++) outside |= uint(depthWithin(planes[i], point) < -margin);
  return outside == 0;
}

bool reachesAnEdge(uint frustum, vec4 sphere) {
  for (uint i = 0, edges = frustums[frustum].edgeCount; i < edges; i++) {
    Edge edge = frustums[frustum].edges[i];
    vec3 to = sphere.xyz - edge.point;
    float along = clamp(dot(to, edge.direction), edge.from, edge.to);
    if (length(to - along * edge.direction) <= sphere.w) return true;
  }
  return false;
}

// The planes alone would let in spheres that pass by an edge or a corner. The frustum's nearest point to a centre
// outside it is on the face of the plane that the centre is farthest behind, or else on an edge.
bool reachesFrustum(uint frustum, vec4 sphere) {
  float depth = 0;
  vec3 inwards = vec3(0);
  for (uint i = 0; i < 6; i++) {
    float within = depthWithin(planes[i], sphere.xyz);
    inwards = within < depth ? planes[i].xyz : inwards;
    depth = min(within, depth);
  }
  if (depth == 0) return true;
  if (-depth > sphere.w) return false;
  float rounding = 1e-6 * (largest(abs(sphere.xyz)) - depth);
  if (isOnFace(sphere.xyz - depth * inwards, rounding)) return true;
  return reachesAnEdge(frustum, sphere);
}

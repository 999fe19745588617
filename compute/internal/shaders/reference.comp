#version 450
// Never run. Its declarations and stamps are what users' shaders are held against.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"
#include "agents.glsl"

void main() {}

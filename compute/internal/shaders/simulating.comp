#version 450
// Never run. Its declarations are what users' simulating shaders are held against.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "throng.glsl"
#include "agents.glsl"

void main() {}

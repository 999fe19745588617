#version 450
// Never run. Its declarations are what users' shaders are held against.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

void main() {}
